"""A compiled project. It holds no state of a run, so any number of machines can share it."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass
from types import CodeType
from typing import TYPE_CHECKING, Any

from ..project import Project, Sprite, Value
from ..project.limits import allow_deep_nesting
from .compiler.calls import analyse_calls
from .compiler.changes import mark_changes
from .compiler.emit import EntryNames, emit
from .compiler.inference import infer_kinds
from .compiler.literals import convert_literals
from .compiler.lower import lower
from .compiler.sites import number_sites
from .probes import Site
from .slots import Slot
from .text import to_units
from .threads import Entry
from .values import from_model

if TYPE_CHECKING:
    from .machine import Machine


class SpriteData:
    """A sprite's saved data and names, in the engine's form of text."""

    def __init__(self, index: int, sprite: Sprite) -> None:
        self.index = index
        self.sprite = sprite
        self.variables: list[Value] = [from_model(variable.value) for variable in sprite.variables]
        self.lists: list[list[Value]] = [list(map(from_model, saved.items)) for saved in sprite.lists]
        self.costume_names = [to_units(costume.name) for costume in sprite.costumes]
        self.costume_indexes = _indexes([costume.name for costume in sprite.costumes])
        self.sound_indexes = _indexes([sound.name for sound in sprite.sounds])
        self.variable_indexes = _indexes([variable.name for variable in sprite.variables])


def _indexes(names: list[str]) -> dict[str, int]:
    """Of two with one name, the first is found."""
    return {to_units(name): index for index, name in reversed(list(enumerate(names)))}


@dataclass(frozen=True, eq=False)
class Program:
    """`messages` maps a message's name in lower case to its name. `source` is kept for developers to read."""

    project: Project
    sprites: list[SpriteData]
    messages: dict[str, str]
    block_count: int
    sites: list[Site]
    source: str
    _code: CodeType
    _constants: dict[str, object]
    _entries: list[EntryNames]

    def bind(self, machine: Machine) -> list[dict[tuple[str, str], list[Entry]]]:
        """Gives each sprite's scripts, by hat and choice, as functions that work on this machine."""
        names: dict[str, Any] = {f"L{index}": items for index, items in enumerate(machine.stage.lists)}
        names |= self._constants
        names |= {"c": machine.clock, "G": machine.stage.variables, "longest_text": machine.memory.longest_text}
        names["probes"] = machine.probes
        exec(self._code, names)
        entries: list[dict[tuple[str, str], list[Entry]]] = [{} for _ in self.sprites]
        for script, start, condition in self._entries:
            entry = Entry(script.hat, script.choice, names[start], names.get(condition), script.block_id)
            entries[script.sprite].setdefault((script.hat, script.choice), []).append(entry)
        return entries


def compile_project(project: Project, *, fed_variables: Collection[Slot] = (), probes: bool = False) -> Program:
    """`fed_variables` are those that something other than the project's own blocks will set.

    With `probes` it is a debug build: the same code and steps, with calls to the machine's `Probes` in between.
    """
    allow_deep_nesting()
    sprites = [SpriteData(index, sprite) for index, sprite in enumerate(project.sprites)]
    unit = lower(project)
    analyse_calls(unit)
    mark_changes(unit)
    convert_literals(unit, project)
    infer_kinds(unit, [sprite.variables for sprite in sprites], fed_variables)
    sites = number_sites(unit) if probes else []
    module = emit(unit)
    return Program(
        project,
        sprites,
        {to_units(name).lower(): to_units(name) for name in reversed(project.messages.values())},
        unit.block_count,
        sites,
        module.source,
        compile(module.source, "<project>", "exec"),
        module.constants,
        module.entries,
    )
