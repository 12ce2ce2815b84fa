"""What Scratch mends as it opens a project, whatever the file's format."""

import math
from collections.abc import Callable, Iterable
from dataclasses import replace

from scratch_judge_gui.project.model import Costume, Field, ListVariable, Project, Sprite, Variable


def repair(project: Project) -> None:
    stage = project.stage
    links = {
        "VARIABLE": _Links(
            "VARIABLE",
            _names_by_id(stage.variables),
            (data.name for sprite in project.sprites for data in sprite.variables),
            lambda new_id, name: stage.variables.append(Variable(new_id, name)),
        ),
        "LIST": _Links(
            "LIST",
            _names_by_id(stage.lists),
            (data.name for sprite in project.sprites for data in sprite.lists),
            lambda new_id, name: stage.lists.append(ListVariable(new_id, name)),
        ),
        "BROADCAST_OPTION": _Links("message", dict(project.messages), (), project.messages.__setitem__),
    }
    sprite_names = _Names(())
    for sprite in project.sprites:
        if not sprite.is_stage:
            sprite.name = sprite_names.claim(sprite.name)
            sprite.direction -= math.floor((sprite.direction + 179) / 360) * 360.0
        _repair_costumes(sprite)
        links["VARIABLE"].enter(_names_by_id(sprite.variables))
        links["LIST"].enter(_names_by_id(sprite.lists))
        links["BROADCAST_OPTION"].enter({})
        for script in sprite.scripts:
            for block in script.walk():
                for name, field in block.fields.items():
                    if name in links:
                        block.fields[name] = links[name].link(field)


def _names_by_id(owned: Iterable[Variable | ListVariable]) -> dict[str, str]:
    return {data.id: data.name for data in owned}


def _repair_costumes(sprite: Sprite) -> None:
    if not sprite.costumes:
        sprite.costumes.append(Costume("costume1", "svg", lambda: None))
    names = _Names(())
    sprite.costumes = [replace(costume, name=names.claim(costume.name)) for costume in sprite.costumes]
    sprite.costume = min(max(sprite.costume, 0), len(sprite.costumes) - 1)


class _Names:
    """A name that is taken gets the lowest free number from 2, in place of any that it ends in."""

    def __init__(self, taken: Iterable[str]) -> None:
        self._taken = set(taken)
        self._last_numbers: dict[str, int] = {}

    def claim(self, name: str) -> str:
        stem = name.rstrip("0123456789")
        while name in self._taken:
            number = self._last_numbers[stem] = self._last_numbers.get(stem, 1) + 1
            name = f"{stem}{number}"
        self._taken.add(name)
        return name


class _Links:
    """Points a field whose id leads nowhere at the stage's variable, list or message of that name, made if need be."""

    def __init__(
        self, kind: str, on_stage: dict[str, str], taken: Iterable[str], create: Callable[[str, str], None]
    ) -> None:
        self._kind = kind
        self._on_stage = on_stage
        self._stage_ids = {name: data_id for data_id, name in reversed(on_stage.items())}
        self._names = _Names(taken)
        self._create = create
        self.enter({})

    def enter(self, own: dict[str, str]) -> None:
        """Starts on a sprite. What was made under another name for one sprite is not found by the next."""
        self._own = own
        self._mended: dict[str, str] = {}
        self._made: dict[str, str] = {}

    def link(self, field: Field) -> Field:
        name = str(field.value)
        data_id = field.id or f"{self._kind}:{name}"
        if data_id not in self._own and data_id not in self._on_stage:
            if data_id not in self._mended:
                self._mended[data_id] = self._stage_ids.get(name) or self._made.get(name) or self._make(data_id, name)
            data_id = self._mended[data_id]
        true_name = self._own[data_id] if data_id in self._own else self._on_stage[data_id]
        return field if (field.value, field.id) == (true_name, data_id) else Field(true_name, data_id)

    def _make(self, new_id: str, name: str) -> str:
        free_name = self._names.claim(name)
        self._create(new_id, free_name)
        self._on_stage[new_id] = free_name
        self._stage_ids[free_name] = self._made[name] = new_id
        return new_id
