"""What Scratch mends as it opens a project, whatever the file's format."""

from dataclasses import replace
from itertools import count

from .model import Costume, Field, ListVariable, Project, Sprite, Variable


def repair(project: Project) -> None:
    messages = _Messages(project)
    variables = _Data(project, "VARIABLE")
    lists = _Data(project, "LIST")
    for sprite in project.sprites:
        _repair_costumes(sprite)
        own_variables = {variable.id for variable in sprite.variables}
        own_lists = {items.id for items in sprite.lists}
        for script in sprite.scripts:
            for block in script.walk():
                fields = block.fields
                if "VARIABLE" in fields:
                    fields["VARIABLE"] = variables.link(fields["VARIABLE"], own_variables)
                if "LIST" in fields:
                    fields["LIST"] = lists.link(fields["LIST"], own_lists)
                if "BROADCAST_OPTION" in fields:
                    fields["BROADCAST_OPTION"] = messages.link(fields["BROADCAST_OPTION"])


def _unused_name(name: str, used: set[str]) -> str:
    if name not in used:
        return name
    stem = name.rstrip("0123456789")
    return next(f"{stem}{number}" for number in count(2) if f"{stem}{number}" not in used)


def _repair_costumes(sprite: Sprite) -> None:
    if not sprite.costumes:
        sprite.costumes.append(Costume("costume1", "svg", lambda: None))
    used: set[str] = set()
    for index, costume in enumerate(sprite.costumes):
        sprite.costumes[index] = replace(costume, name=_unused_name(costume.name, used))
        used.add(sprite.costumes[index].name)
    sprite.costume = min(max(sprite.costume, 0), len(sprite.costumes) - 1)


class _Messages:
    def __init__(self, project: Project) -> None:
        self._names = project.messages
        self._ids = {name: message_id for message_id, name in reversed(project.messages.items())}

    def link(self, field: Field) -> Field:
        if field.id in self._names:
            return field
        name = str(field.value)
        message_id = self._ids.setdefault(name, field.id or f"message:{name}")
        self._names[message_id] = name
        return Field(name, message_id)


class _Data:
    """Points a block whose id leads nowhere at the stage's variable or list of that name, made if need be."""

    def __init__(self, project: Project, kind: str) -> None:
        self._stage = project.stage
        self._kind = kind
        owned = [sprite.lists if kind == "LIST" else sprite.variables for sprite in project.sprites]
        self._stage_ids = {data.id for data in owned[0]}
        self._ids_by_name = {data.name: data.id for data in owned[0][::-1]}
        self._all_names = {data.name for group in owned for data in group}

    def link(self, field: Field, own_ids: set[str]) -> Field:
        if field.id in own_ids or field.id in self._stage_ids:
            return field
        name = str(field.value)
        if name not in self._ids_by_name:
            self._create(name, field.id or f"{self._kind}:{name}")
        return Field(name, self._ids_by_name[name])

    def _create(self, name: str, new_id: str) -> None:
        shown = _unused_name(name, self._all_names)
        if self._kind == "LIST":
            self._stage.lists.append(ListVariable(new_id, shown))
        else:
            self._stage.variables.append(Variable(new_id, shown))
        self._all_names.add(shown)
        self._stage_ids.add(new_id)
        self._ids_by_name[name] = new_id
