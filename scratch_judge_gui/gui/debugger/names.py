"""Words for a project's sprites, clones and blocks."""

from scratch_judge_gui.gui.blocks.measure import translate
from scratch_judge_gui.messages import tr
from scratch_judge_gui.project import Block, Project, labels
from scratch_judge_gui.replay import BlockName
from scratch_judge_gui.replay.view import OwnerView


class Names:
    def __init__(self, project: Project) -> None:
        self.project = project
        self._blocks: dict[int, dict[str, Block]] = {}
        self._described: dict[BlockName, str] = {}

    def owner(self, owner: OwnerView) -> str:
        sprite = self.project.sprites[owner.sprite]
        if sprite.is_stage:
            return tr("Stage")
        name = labels.one_line(sprite.name, 40)
        clone = tr("{sprite}, clone {number}")
        return clone.format(sprite=name, number=owner.clone) if owner.clone else name

    def block(self, name: BlockName) -> str:
        if name not in self._described:
            block = self._find(name)
            self._described[name] = labels.describe(block, translate=translate) if block else ""
        return self._described[name]

    def call(self, definition: BlockName, arguments: tuple[str, ...]) -> str:
        """The custom block with the values that it was given, such as `check (n = 49)`."""
        hat = self._find(definition)
        prototypes = (block for stack in hat.inputs.values() for block in stack) if hat else ()
        signature = next((block.signature for block in (hat, *prototypes) if block and block.signature), None)
        if signature is None:
            return self.block(definition)
        given = iter(zip(signature.argument_names, arguments, strict=False))
        words = []
        for word in signature.code.split():
            pair = next(given, None) if word in ("%s", "%n", "%b") else None
            words.append(f"({pair[0]} = {labels.one_line(pair[1], 40) or '“”'})" if pair else word)
        return labels.one_line(" ".join(words), 300)

    def _find(self, name: BlockName) -> Block | None:
        if name.sprite not in self._blocks:
            scripts = self.project.sprites[name.sprite].scripts
            self._blocks[name.sprite] = {block.id: block for script in scripts for block in script.walk()}
        return self._blocks[name.sprite].get(name.id)
