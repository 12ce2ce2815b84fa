"""Finds positions in a recording. Each search gives None if there is no such position."""

from collections.abc import Collection, Iterator

from scratch_judge_gui.replay import events
from scratch_judge_gui.replay.events import Event
from scratch_judge_gui.replay.recording import Place, Recording, Stretch


def _forwards(recording: Recording, stretch: Stretch) -> Iterator[tuple[int, Event]]:
    """Each event with the number of the last step at or before it."""
    position = stretch.first
    for event in recording.open(stretch)[1]:
        position += event.__class__ is int or event[0] == events.FRAME
        yield position, event


def _backwards(recording: Recording, stretch: Stretch) -> Iterator[tuple[int, Event]]:
    position = stretch.last
    for event in reversed(recording.open(stretch)[1]):
        yield position, event
        position -= event.__class__ is int or event[0] == events.FRAME


def next_block(recording: Recording, position: int, direction: int) -> int | None:
    """The nearest step in that direction that is a block rather than the end of a frame."""
    position += direction
    while recording.is_frame_end(position):
        position += direction
    return position if 0 < position <= recording.length else None


def next_visit(recording: Recording, position: int, sites: Collection[int], until: int | None = None) -> int | None:
    """The first step after the position at which one of the sites runs."""
    until = recording.length if until is None else until
    for stretch in recording.stretches[recording.index_of(position) : recording.index_of(until) + 1]:
        if sites and (stretch.sites is None or not stretch.sites.isdisjoint(sites)):
            for at, event in _forwards(recording, stretch):
                if event.__class__ is int and position < at <= until and event in sites:
                    return at
    return None


def last_visit(recording: Recording, position: int, sites: Collection[int]) -> int | None:
    """The last step up to and including the position at which one of the sites runs."""
    for stretch in recording.stretches[recording.index_of(position) :: -1]:
        if stretch.sites is None or not stretch.sites.isdisjoint(sites):
            for at, event in _backwards(recording, stretch):
                if event.__class__ is int and at <= position and event in sites:
                    return at
    return None


def next_in_script(recording: Recording, position: int, thread: int, levels_up: int) -> int | None:
    """The script's next block that is at least so many calls further out. If the script ends first, its last block."""
    depth, is_ours, last = 0, True, None
    for stretch in recording.stretches[recording.index_of(position) :]:
        for at, event in _forwards(recording, stretch):
            if event.__class__ is int:
                if at > position and is_ours:
                    if depth <= -levels_up:
                        return at
                    last = at
            elif at < position:
                continue
            elif event[0] == events.SWITCH:
                is_ours = event[1] == thread
            elif event[0] == events.THREADS and not is_ours and all(listed[0] != thread for listed in event[1]):
                return last
            elif is_ours:
                depth += (event[0] == events.ENTER) - (event[0] == events.LEAVE)
    return last


def last_write(recording: Recording, position: int, place: Place, item: int | None = None) -> int | None:
    """The step that last wrote a variable or changed a list, or that wrote the item which now has the given index."""
    is_list, owner, index = place
    for stretch in recording.stretches[recording.index_of(position) :: -1]:
        if stretch.places is not None and place not in stretch.places:
            continue
        for at, event in _backwards(recording, stretch):
            if at > position or event.__class__ is int or not events.SET <= event[0] <= events.LAST_WRITE:
                continue
            if event[1] != owner or event[2] != index or (event[0] != events.SET) != is_list:
                continue
            if item is None or (event[0] in (events.REPLACE, events.INSERT) and event[3] == item):
                return at
            if event[0] == events.INSERT and event[3] < item:
                item -= 1
            elif event[0] == events.DELETE and event[3] <= item:
                item += 1
    return None
