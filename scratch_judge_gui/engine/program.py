"""A compiled project. It holds no state of a run, so any number of machines can share it."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from functools import reduce
from operator import or_
from typing import TYPE_CHECKING, cast

from scratch_judge_gui.engine.cells import CellVariables
from scratch_judge_gui.engine.compiler import ir, places
from scratch_judge_gui.engine.compiler.calls import analyse_calls
from scratch_judge_gui.engine.compiler.changes import mark_changes
from scratch_judge_gui.engine.compiler.containment import find_contained
from scratch_judge_gui.engine.compiler.emit import Module
from scratch_judge_gui.engine.compiler.function import cell_name, finder_name
from scratch_judge_gui.engine.compiler.guesses import make_guesses
from scratch_judge_gui.engine.compiler.inference import infer_kinds
from scratch_judge_gui.engine.compiler.joins import find_appends, find_prepends
from scratch_judge_gui.engine.compiler.kinds import BLANK, TEXT, WHOLE, Kinds, kinds_of
from scratch_judge_gui.engine.compiler.literals import convert_literals
from scratch_judge_gui.engine.compiler.lower import lower
from scratch_judge_gui.engine.compiler.places import Place
from scratch_judge_gui.engine.compiler.polls import find_polls
from scratch_judge_gui.engine.compiler.searches import give_finders
from scratch_judge_gui.engine.compiler.sites import number_sites
from scratch_judge_gui.engine.feed import Feed
from scratch_judge_gui.engine.probes import Site
from scratch_judge_gui.engine.searching import Finder
from scratch_judge_gui.engine.slots import Slot
from scratch_judge_gui.engine.text import to_units
from scratch_judge_gui.engine.threads import Entry
from scratch_judge_gui.engine.values import as_number_if_plain, from_line, from_model
from scratch_judge_gui.project import Block, Project, Sprite, Value
from scratch_judge_gui.project.errors import allow_deep_nesting

if TYPE_CHECKING:
    from scratch_judge_gui.engine.machine import Machine
    from scratch_judge_gui.engine.native.scripts import NativeScript

_NO_FEED = Feed()


class SpriteData:
    """A sprite's saved data and names, in the engine's form of text."""

    def __init__(self, index: int, sprite: Sprite, telling: Collection[Place]) -> None:
        def taken_in(values: Sequence[Value], place: Place) -> list[Value]:
            distinct = _distinct(values)
            units = map(from_model, distinct)
            converted = list(units if place in telling else map(as_number_if_plain, units))
            if distinct is values:
                return converted
            return list(map(dict(zip(distinct, converted, strict=True)).__getitem__, values))

        self.index = index
        self.sprite = sprite
        self.variables = [
            taken_in([saved.value], places.variable(Slot(index, n)))[0] for n, saved in enumerate(sprite.variables)
        ]
        self.lists = [taken_in(saved.items, places.items(Slot(index, n))) for n, saved in enumerate(sprite.lists)]
        self.costume_names = [to_units(costume.name) for costume in sprite.costumes]
        self.costume_indexes = _indexes([costume.name for costume in sprite.costumes])
        self.sound_indexes = _indexes([sound.name for sound in sprite.sounds])
        self.variable_indexes = _indexes([variable.name for variable in sprite.variables])


def _distinct(values: Sequence[Value]) -> Collection[Value]:
    """Saved lists can hold millions of texts, mostly repeats. A set would take true for 1, and -0 for 0."""
    return set(values) if set(map(type, values)) == {str} else values


def _indexes(names: list[str]) -> dict[str, int]:
    """Of two with one name, the first is found."""
    return {to_units(name): index for index, name in reversed(list(enumerate(names)))}


@dataclass(frozen=True, eq=False)
class Program:
    """`messages` maps a message's name in lower case to its name. Only a debug build has `sites`."""

    project: Project
    feed: Feed
    sprites: list[SpriteData]
    messages: dict[str, str]
    block_count: int
    sites: list[Site]
    module: Module
    _telling: Collection[Place]
    _cell_owners: list[int]
    _searched: Collection[Slot]
    native_scripts: dict[ir.HatScript, NativeScript] = field(default_factory=dict)  # compiled when first wanted

    @property
    def source(self) -> str:
        """For developers to read."""
        return self.module.text

    def take_in(self, place: Place) -> Callable[[str], Value]:
        """How a line of input becomes a value there."""
        return to_units if place in self._telling else from_line

    def bind(self, machine: Machine) -> list[dict[tuple[str, str], list[Entry]]]:
        """Gives each sprite's scripts, by hat and choice, as functions that work on this machine."""
        names = machine.globals
        names |= {f"L{index}": items for index, items in enumerate(machine.stage.lists)}
        names |= self.module.constants
        names |= {"c": machine.clock, "G": machine.stage.variables, "longest_text": machine.memory.longest_text}
        for slot in self._searched:
            machine.finders[slot] = names[finder_name(slot)] = Finder(machine.originals[slot.sprite].lists[slot.index])
        names |= {"probes": machine.probes, "most_items": machine.most_items}
        exec(self.module.code, names)
        owners = [machine.originals[index] for index in self._cell_owners]
        closure = names["define"]([value for owner in owners for value in owner.variables])
        cells = names["cells"] = dict(zip(closure.__code__.co_freevars, closure.__closure__ or (), strict=True))
        for owner in owners:
            own = [cells[cell_name(Slot(owner.data.index, index))] for index in range(len(owner.variables))]
            owner.variables = cast("list[Value]", CellVariables(own))
        entries: list[dict[tuple[str, str], list[Entry]]] = [{} for _ in self.sprites]
        for script, start, condition in self.module.entries:
            entry = Entry(script.hat, script.choice, names[start], names.get(condition), script.block_id, script)
            entries[script.sprite].setdefault((script.hat, script.choice), []).append(entry)
        return entries


def compile_project(
    project: Project, feed: Feed = _NO_FEED, *, probes: bool = False, traced: Sequence[Block] = ()
) -> Program:
    """Turns a project into a program, which any number of machines can run.

    With `probes` it is a debug build: the same steps, with calls to the machine's `Probes` in between. Only in that is
    each target's `variables` a list, to which every write of a variable goes.
    Each time that one of the `traced` inputs gives a value, the machine's `on_trace` gets its index and the value.
    """
    allow_deep_nesting()
    unit = lower(project, traced)
    analyse_calls(unit)
    mark_changes(unit)
    telling = convert_literals(unit, project)
    sprites = [SpriteData(index, sprite, telling) for index, sprite in enumerate(project.sprites)]
    fed_list = places.items(feed.list) if feed.list else None
    leading_whole = {} if fed_list in telling else {fed_list: feed.leading_whole}
    infer_kinds(unit, _kinds_at_start(sprites, feed, telling), leading_whole)
    searched = give_finders(unit)
    cell_owners = {}
    if not probes:
        find_contained(unit)
        find_appends(unit)
        find_prepends(unit)
        make_guesses(unit)
        find_polls(unit)
        cell_owners = {data.index: len(data.variables) for data in sprites if data.index not in unit.cloned}
    sites = number_sites(unit) if probes else []
    return Program(
        project,
        feed,
        sprites,
        {to_units(name).lower(): to_units(name) for name in reversed(project.messages.values())},
        unit.block_count,
        sites,
        Module(unit, cell_owners),
        telling,
        list(cell_owners),
        searched,
    )


def _kinds_at_start(sprites: list[SpriteData], feed: Feed, telling: Collection[Place]) -> dict[Place, Kinds]:
    def fed(place: Place) -> Kinds:
        return TEXT if place in telling else WHOLE if feed.all_whole else WHOLE | TEXT

    held: dict[Place, Kinds] = {places.ANSWER: fed(places.ANSWER) | BLANK}
    for data in sprites:
        for index, value in enumerate(data.variables):
            held[places.variable(Slot(data.index, index))] = kinds_of(value)
        for index, items in enumerate(data.lists):
            kinds = map(kinds_of, items if bool in map(type, items) else set(items))
            held[places.items(Slot(data.index, index))] = reduce(or_, kinds, 0)
    for place in [*map(places.variable, feed.variables), *map(places.items, filter(None, [feed.list]))]:
        held[place] |= fed(place)
    return held
