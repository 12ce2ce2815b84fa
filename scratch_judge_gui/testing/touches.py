"""Notices when two sprites begin to touch."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, cast

from scratch_judge_gui.engine import Machine, Program
from scratch_judge_gui.engine.pixels import STAGE_HEIGHT, STAGE_WIDTH, Pixels
from scratch_judge_gui.engine.target import Target
from scratch_judge_gui.project.model import loosely
from scratch_judge_gui.stage import Stage
from scratch_judge_gui.testing.colours import colour_of
from scratch_judge_gui.testing.names import COLOUR, SIDES, find_colour, find_sprite, match

_NOT_SPRITES = {"edge": "_edge_", "mouse": "_mouse_", "mouse-pointer": "_mouse_", "mouse pointer": "_mouse_"}

# At these blocks a script may react to where its sprite is. Between two motion blocks the sprite is only passing:
# "go to random position, set y to 180" does not touch what lies at the random position.
_TURNING_POINTS = frozenset(
    {
        "control_delete_this_clone",
        "control_if",
        "control_if_else",
        "control_repeat_until",
        "control_wait_until",
        "control_while",
        "motion_ifonedgebounce",
    }
)


def turning_points(program: Program) -> frozenset[int]:
    """As sites."""
    blocks = {
        (index, block.id)
        for index, sprite in enumerate(program.project.sprites)
        for script in sprite.scripts
        for block in script.walk()
        if block.opcode in _TURNING_POINTS
    }
    return frozenset(number for number, site in enumerate(program.sites) if (site.sprite, site.block_id) in blocks)


def find_touchable(machine: Machine, names: tuple[str, ...]) -> Target | str:
    """A sprite, or the engine's word for the edge or the mouse pointer, or one of the edges, or a colour."""
    if match(names, [(sprite.name, sprite) for sprite in machine.originals[1:]]) is None:
        for name in names:
            if word := _NOT_SPRITES.get(loosely(name)):
                return word
            if name in SIDES:
                return name
            if COLOUR.fullmatch(name):
                return find_colour(machine, name)
    return find_sprite(machine, names)


def contacts(machine: Machine, sprite: Target, other: Target | str) -> Iterator[frozenset[Target]]:
    """Each pair that touches now. Clones count as their sprite."""
    family = machine.families[sprite.data.index]
    if isinstance(other, str):
        yield from (frozenset([target]) for target in family if touches_thing(target, other))
        return
    few, many = sorted((family, machine.families[other.data.index]), key=len)
    for target in few:
        yield from _contacts_of(machine, target, many)


def touches_thing(target: Target, thing: str) -> bool:
    if not target.visible:
        return False
    stage = stage_of(target.machine).onlooker()
    if thing == "_mouse_":
        return stage.touches_point(target, *target.machine.mouse.point)
    if thing.startswith("#"):
        return stage.touches_colour(target, colour_of(thing), None)
    box = stage.bounds(target)
    if side := SIDES.get(thing):
        furthest = max(side[0] * box.left, side[0] * box.right) + max(side[1] * box.bottom, side[1] * box.top)
        return furthest > (STAGE_WIDTH if side[0] else STAGE_HEIGHT) / 2
    return max(-box.left, box.right) > STAGE_WIDTH / 2 or max(-box.bottom, box.top) > STAGE_HEIGHT / 2


def _contacts_of(machine: Machine, target: Target, others: list[Target]) -> list[frozenset[Target]]:
    others = [other for other in others if other.visible and other is not target] if target.visible else []
    touches = stage_of(machine).onlooker().touches_sprites
    if not (others and touches(target, others)):
        return []
    return [frozenset((target, other)) for other in others if len(others) == 1 or touches(target, [other])]


class TouchWatch:
    """Calls `began` for each new contact. A contact is over once a frame ends without it."""

    def __init__(self, machine: Machine, sprite: Target, other: Target | str, began: Callable[[], None]) -> None:
        self._machine, self._sprite, self._other, self._began = machine, sprite, other, began
        self._contacts: set[frozenset[Target]] = set()
        self.sprites = {sprite.data.index} if isinstance(other, str) else {sprite.data.index, other.data.index}

    def look_at(self, target: Target) -> None:
        if target.data.index not in self.sprites:
            return
        if isinstance(self._other, str):
            found = [frozenset([target])] if touches_thing(target, self._other) else []
        else:
            opposite = self._other if target.data is self._sprite.data else self._sprite
            found = _contacts_of(self._machine, target, self._machine.families[opposite.data.index])
        self._add(found)

    def end_frame(self) -> None:
        found = list(contacts(self._machine, self._sprite, self._other))
        self._contacts.intersection_update(found)
        self._add(found)

    def _add(self, found: list[frozenset[Target]]) -> None:
        for contact in found:
            if contact not in self._contacts:
                self._contacts.add(contact)
                self._began()


class Overheard:
    """Stands in for a machine's pixels, and tells `sensed` when a "touching" block finds a sprite."""

    def __init__(self, stage: Pixels, sensed: Callable[[Target, Target], None]) -> None:
        self.stage = stage
        self._sensed = sensed

    def __getattr__(self, name: str) -> Any:
        return getattr(self.stage, name)

    def touches_sprites(self, target: Target, others: Sequence[Target]) -> bool:
        others = list(others)
        if found := self.stage.touches_sprites(target, others):
            self._sensed(target, others[0])
        return found


def stage_of(machine: Machine) -> Stage:
    pixels: Pixels | Overheard = machine.pixels
    return cast(Stage, pixels.stage if isinstance(pixels, Overheard) else pixels)
