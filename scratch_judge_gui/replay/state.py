"""A run as it stood at one position, rebuilt from events."""

from __future__ import annotations

import marshal
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from scratch_judge_gui.project import Value
from scratch_judge_gui.replay import events
from scratch_judge_gui.replay.events import Event

Call = tuple[int | None, int, tuple[Value, ...]]  # the sites of the call and of the definition, and the arguments


class Owner(NamedTuple):
    sprite: int
    variables: list[Value]
    lists: list[list[Value]]


@dataclass(slots=True)
class RunningScript:
    """A running script. `site` is its last block, unless it is the one whose turn it is."""

    owner: int
    hat: str
    site: int | None = None
    calls: list[Call] = field(default_factory=list)


@dataclass(slots=True)
class State:
    """`layers` has owners from back to front, and `~owner` for a bubble. `pen` has the marks made since `pen_base`."""

    frame: int = 0
    tick: int = 0
    site: int | None = None
    thread: int = -1
    owners: dict[int, Owner] = field(default_factory=dict)
    scripts: dict[int, RunningScript] = field(default_factory=dict)
    running: tuple[int, ...] = ()
    looks: dict[int, tuple[Any, ...]] = field(default_factory=dict)
    bubbles: dict[int, tuple[str, str]] = field(default_factory=dict)
    layers: tuple[int, ...] = ()
    question: str | None = None
    shown_monitors: frozenset[str] = frozenset()
    readouts: tuple[tuple[int, str, str], ...] = ()
    pen_base: bytes | None = None
    pen: list[tuple[Any, ...]] = field(default_factory=list)

    def pack(self) -> bytes:
        fields = {name: getattr(self, name) for name in self.__dataclass_fields__}
        fields["owners"] = {
            n: (o.sprite, o.variables[:], [items[:] for items in o.lists]) for n, o in self.owners.items()
        }
        fields["scripts"] = {n: (s.owner, s.hat, s.site, s.calls) for n, s in self.scripts.items()}
        return marshal.dumps(fields)

    @staticmethod
    def unpack(packed: bytes) -> State:
        fields = marshal.loads(packed)
        fields["owners"] = {number: Owner(*owner) for number, owner in fields["owners"].items()}
        fields["scripts"] = {number: RunningScript(*script) for number, script in fields["scripts"].items()}
        return State(**fields)

    @property
    def size(self) -> int:
        """Roughly how many values it holds."""
        data = sum(len(owner.variables) + sum(map(len, owner.lists)) for owner in self.owners.values())
        return data + 4 * sum(len(script.calls) for script in self.scripts.values())

    def write(self, event: Event) -> None:
        """Applies a change of a variable or a list."""
        kind, owner = event[0], self.owners.get(event[1])
        if owner is None:  # a deleted clone's script finishing its turn
            return
        if kind == events.SET and len(event) > 4:
            old = owner.variables[event[2]]
            owner.variables[event[2]] = old + event[3] if event[4] else event[3] + old
        elif kind == events.SET:
            owner.variables[event[2]] = event[3]
        elif kind == events.REPLACE:
            owner.lists[event[2]][event[3]] = event[4]
        elif kind == events.INSERT:
            owner.lists[event[2]].insert(event[3], event[4])
        elif kind == events.DELETE:
            del owner.lists[event[2]][event[3]]
        else:
            owner.lists[event[2]].clear()

    def apply(self, event: Event) -> None:
        """Applies any other tuple."""
        kind = event[0]
        if kind == events.SWITCH:
            self._put_script_down()
            self.thread = event[1]
            self.site = self.scripts.setdefault(event[1], RunningScript(event[2], event[3])).site
        elif kind == events.ENTER:
            self.scripts[self.thread].calls.append((self.site, event[1], event[2]))
        elif kind == events.LEAVE:
            self.scripts[self.thread].calls.pop()
        elif kind == events.LOOK:
            self.looks[event[1]] = event[2]
        elif kind == events.FRAME:
            self.frame, self.tick = event[1:]
        elif kind == events.NOTE:
            setattr(self, event[1], event[2])
        elif kind == events.BUBBLE:
            self.bubbles[event[1]] = event[2:]
        elif kind == events.PEN:
            self._mark(event[1])
        elif kind == events.THREADS:
            self._list_scripts(event[1])
        elif kind == events.BORN:
            self.owners[event[1]] = Owner(event[2], list(event[3]), [list(items) for items in event[4]])
        elif kind == events.GONE:
            for table in (self.owners, self.looks, self.bubbles):
                table.pop(event[1], None)

    def _put_script_down(self) -> None:
        if self.thread in self.scripts:
            self.scripts[self.thread].site = self.site

    def _list_scripts(self, listed: tuple[tuple[int, int, str], ...]) -> None:
        """The script whose turn it is stays known, since a stopped one may still finish that turn."""
        kept = {self.thread: self.scripts[self.thread]} if self.thread in self.scripts else {}
        self.scripts = kept | {
            number: self.scripts.get(number) or RunningScript(owner, hat) for number, owner, hat in listed
        }
        self.running = tuple(number for number, _, _ in listed)

    def _mark(self, mark: tuple[Any, ...]) -> None:
        if mark:
            self.pen.append(mark)
        else:
            self.pen_base, self.pen = None, []
