"""From a rebuilt State to what is shown of it."""

from collections import Counter
from collections.abc import Iterable, Iterator

from scratch_judge_gui.engine import Program
from scratch_judge_gui.engine.monitors import Readout, data_monitors, data_readout
from scratch_judge_gui.engine.scene import BubbleLook, Look, Scene
from scratch_judge_gui.engine.text import from_units
from scratch_judge_gui.engine.values import to_text
from scratch_judge_gui.project import Value
from scratch_judge_gui.replay import events
from scratch_judge_gui.replay.events import Event
from scratch_judge_gui.replay.state import State
from scratch_judge_gui.replay.view import (
    LONGEST_TEXT,
    MOST_CALLS,
    BlockName,
    CallView,
    ListView,
    OwnerView,
    PlaceView,
    ThreadView,
    VariableView,
)


def text_of(value: Value) -> str:
    return from_units(to_text(value)[:LONGEST_TEXT])


def block_at(program: Program, site: int | None) -> BlockName | None:
    return None if site is None else BlockName(*program.sites[site][:2])


def owners(state: State) -> Iterator[OwnerView]:
    seen: Counter[int] = Counter()
    for number, owner in sorted(state.owners.items(), key=lambda pair: (pair[1].sprite, pair[0])):
        yield OwnerView(number, owner.sprite, seen[owner.sprite])
        seen[owner.sprite] += 1


def scripts(program: Program, state: State) -> Iterator[ThreadView]:
    for thread in state.running:
        script = state.scripts[thread]
        if script.owner in state.owners:
            block = block_at(program, state.site if thread == state.thread else script.site)
            yield ThreadView(thread, script.owner, BlockName(state.owners[script.owner].sprite, script.hat), block)


def calls(program: Program, state: State) -> Iterator[CallView]:
    if state.thread in state.scripts:
        for call, definition, arguments in state.scripts[state.thread].calls[: -MOST_CALLS - 1 : -1]:
            defined = BlockName(*program.sites[definition][:2])
            yield CallView(block_at(program, call), defined, tuple(map(text_of, arguments)))


def variables(program: Program, state: State, number: int, changes: list[Event]) -> Iterator[VariableView]:
    owner = state.owners[number]
    written = {event[2] for event in changes if event[:2] == (events.SET, number)}
    for index, saved in enumerate(program.project.sprites[owner.sprite].variables):
        yield VariableView(number, index, saved.name, text_of(owner.variables[index]), index in written)


def lists(program: Program, state: State, number: int, changes: list[Event]) -> Iterator[ListView]:
    owner = state.owners[number]
    edits = [event for event in changes if events.SET < event[0] <= events.LAST_WRITE and event[1] == number]
    for index, saved in enumerate(program.project.sprites[owner.sprite].lists):
        own = [event for event in edits if event[2] == index]
        item = next((event[3] for event in own if event[0] in (events.REPLACE, events.INSERT)), None)
        yield ListView(number, index, saved.name, len(owner.lists[index]), bool(own), item)


def places(state: State, wanted: Iterable[int]) -> Iterator[PlaceView]:
    living = {each.owner: each for each in owners(state)}
    for number in dict.fromkeys(wanted):
        if number and number in living and number in state.looks:
            look = Look(*state.looks[number])
            yield PlaceView(living[number], look.x, look.y, look.direction, look.visible)


def scene(program: Program, state: State) -> Scene:
    looks = {owner: Look(*look) for owner, look in state.looks.items()}
    layers: list[Look | BubbleLook] = []
    for layer in state.layers:
        if layer in looks:
            layers.append(looks[layer])
        elif ~layer in looks and ~layer in state.bubbles:
            layers.append(BubbleLook(looks[~layer], *state.bubbles[~layer]))
    return Scene(looks[0], tuple(layers), tuple(_readouts(program, state)), state.question)


def _readouts(program: Program, state: State) -> Iterator[Readout]:
    for monitor, slot, label in data_monitors(program.project):
        if monitor.id in state.shown_monitors:
            owner = state.owners[slot.sprite]
            yield data_readout(monitor, label, owner.variables, owner.lists, slot.index)
    for number, label, text in state.readouts:
        yield Readout(program.project.monitors[number], label, (text,))
