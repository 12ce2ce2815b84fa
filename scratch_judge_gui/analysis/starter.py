"""Tells what a pupil's project has from the teacher's starter, and which of the starter's scripts were changed."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable
from functools import cached_property

from scratch_judge_gui.analysis.features import Specimen, specimens_of
from scratch_judge_gui.analysis.reach import MOUTHS, Idle, Placed, Reach, chosen, is_constant
from scratch_judge_gui.project import Block, Sprite
from scratch_judge_gui.project.model import loosely

_MEDIA = ("costumes", "backdrops", "sounds")


class Shapes:
    """Hashes of what a project's blocks say. Ids and places on the canvas play no part."""

    def __init__(self, reach: Reach) -> None:
        self.reach = reach
        self._whole: dict[Block, int] = {}
        # Without what its mouths hold.
        self.of_block: dict[Block, int] = {}
        for script in reach.scripts:
            for block in reversed(list(script.walk())):
                self._add(block)
        self.of_script = {script: self._of_stack(script.blocks) for script in reach.scripts}

    def _of_stack(self, stack: list[Block]) -> int:
        return hash(tuple(self._whole[block] for block in stack))

    def _add(self, block: Block) -> None:
        if is_constant(block):
            self._whole[block] = hash(_choices(block))
            return
        signature = block.signature
        if signature and block.opcode == "procedures_prototype":
            self._whole[block] = hash((signature.code, signature.argument_names, signature.warp))
            return
        slots = signature.argument_ids if signature else sorted(block.inputs.keys() - MOUTHS)
        values = tuple(self._of_stack(held) for slot in slots if (held := block.inputs.get(slot)))
        own = self.of_block[block] = hash((block.opcode, signature and signature.code, _choices(block), values))
        self._whole[block] = hash((own, *(self._of_stack(block.inputs.get(slot, [])) for slot in MOUTHS)))


class Inheritance:
    """A project beside the starter that it was made from. Sprites may be renamed, ids renewed and values edited."""

    def __init__(self, starter: Shapes, reach: Reach) -> None:
        self._starter, self._pupil = starter, Shapes(reach)
        self._origins = _origins(starter, self._pupil)

    def heir_of(self, name: str) -> int | None:
        """The pupil's sprite that still has blocks of the starter's sprite of this name."""
        theirs = self._starter.reach.project.sprites
        heirs = {placed.sprite for placed in self._inherited}
        return next((at for at in heirs if loosely(theirs[self._origins[at]].name) == loosely(name)), None)

    def origin_of(self, sprite: int) -> int | None:
        """The index in the starter of one of the pupil's sprites."""
        return self._origins.get(sprite)

    def is_inherited(self, placed: Placed) -> bool:
        return placed in self._inherited

    def holds(self, feature: str) -> Callable[[Specimen], bool]:
        """Gives the test of whether the starter already had a specimen of this feature."""
        if feature == "sprites":
            return lambda specimen: specimen.sprite in self._origins
        if feature not in (*_MEDIA, "variables", "lists"):
            return lambda specimen: any(map(self.is_inherited, specimen.blocks))
        used = {(each.sprite, each.name) for each in specimens_of(feature, self._starter.reach) if each.idle is None}

        def is_starters(specimen: Specimen) -> bool:
            owner = None if specimen.sprite is None else self._origins.get(specimen.sprite, -1)
            is_renamed = feature not in _MEDIA and any(map(self.is_inherited, specimen.blocks))
            return is_renamed or (owner, specimen.name) in used

        return is_starters

    def scripts(self) -> list[tuple[Placed, Placed | None]]:
        """The hat of each of the starter's scripts, with that of its unchanged copy. Loose blocks are no script."""
        copies: dict[Hashable, list[Placed]] = defaultdict(list)
        for script, blocks in self._pupil.reach.scripts.items():
            if blocks:
                copies[self._origins.get(blocks[0].sprite), self._pupil.of_script[script]].append(blocks[0])
        pairs = []
        for script, blocks in self._starter.reach.scripts.items():
            if blocks and blocks[0].idle is not Idle.LOOSE:
                alike = copies[blocks[0].sprite, self._starter.of_script[script]]
                pairs.append((blocks[0], alike.pop() if alike else None))
        return pairs

    @cached_property
    def _inherited(self) -> set[Placed]:
        """Pairs the blocks off, the most alike first. What the starter left loose or empty is the pupil's to finish."""
        likenesses: tuple[Callable[[Shapes, Placed], Hashable], ...] = (
            lambda shapes, at: (shapes.of_script[at.script], shapes.of_block[at.block]),
            lambda shapes, at: (at.block.id, tuple(field.id for field in at.block.fields.values())),
            lambda shapes, at: shapes.of_block[at.block],
            lambda shapes, at: (at.top.opcode, _choices(at.block)),
        )
        theirs, ours, inherited = self._starter.reach.blocks, self._pupil.reach.blocks, set()
        for likeness in likenesses:
            free: dict[Hashable, list[Placed]] = defaultdict(list)
            for placed in reversed(theirs):
                free[placed.sprite, placed.opcode, likeness(self._starter, placed)].append(placed)
            unpaired = []
            for placed in ours:
                alike = free.get((self._origins.get(placed.sprite), placed.opcode, likeness(self._pupil, placed)))
                if not alike:
                    unpaired.append(placed)
                elif alike.pop().idle not in (Idle.LOOSE, Idle.EMPTY, Idle.NO_CONDITION):
                    inherited.add(placed)
            theirs, ours = [placed for alike in free.values() for placed in reversed(alike)], unpaired
        return inherited


def _choices(block: Block) -> tuple[str, ...]:
    return tuple(chosen(block, name) for name in sorted(block.fields))


def _origins(starter: Shapes, pupil: Shapes) -> dict[int, int]:
    """For each of the pupil's sprites that came from the starter, its index there: by name, or else by likeness."""

    def traits(shapes: Shapes, sprite: Sprite) -> set[Hashable]:
        scripts = [script for script in sprite.scripts if script.blocks]
        hats = {script.blocks[0].id for script in scripts}
        return {*(shapes.of_script[script] for script in scripts), *hats, sprite.costumes[0].read() or object()}

    theirs, ours = starter.reach.project.sprites, pupil.reach.project.sprites
    by_name = {sprite.name: index for index, sprite in enumerate(theirs) if index}
    origins = {0: 0} | {at: by_name.pop(sprite.name) for at, sprite in enumerate(ours) if at and sprite.name in by_name}
    bearers: dict[Hashable, list[int]] = defaultdict(list)
    for at, sprite in enumerate(ours if by_name else ()):
        for trait in () if at in origins else traits(pupil, sprite):
            bearers[trait].append(at)
    for origin in by_name.values():
        shared = Counter(at for trait in traits(starter, theirs[origin]) for at in bearers[trait] if at not in origins)
        if shared:
            origins[max(sorted(shared), key=shared.__getitem__)] = origin
    return origins
