"""What a project's scripts say, unrun: which blocks can run, what they use, and what lies around them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property

from scratch_judge_gui.engine import Program, Slot
from scratch_judge_gui.engine.blocks import HATS
from scratch_judge_gui.engine.values import spelled_number
from scratch_judge_gui.project import Block

DEFINITION, CALL = "procedures_definition", "procedures_call"
CHANGE, SET = "data_changevariableby", "data_setvariableto"
EDGE_BOUNCE = "motion_ifonedgebounce"
LOOPS = frozenset({"control_forever", "control_repeat", "control_repeat_until", "control_while"})
CONDITIONALS = frozenset({"control_if", "control_if_else", "control_wait_until", "control_repeat_until"})
MOVES_IN_X = frozenset({"motion_changexby", "motion_setx"})
MOVES_IN_Y = frozenset({"motion_changeyby", "motion_sety"})
MOVES = frozenset(
    {"motion_movesteps", "motion_goto", "motion_gotoxy", "motion_glideto", "motion_glidesecstoxy"}
    | MOVES_IN_X
    | MOVES_IN_Y
)
TURNS = frozenset({"motion_turnright", "motion_turnleft", "motion_pointindirection", "motion_pointtowards"})
SPEECH = frozenset({"looks_say", "looks_sayforsecs", "looks_think", "looks_thinkforsecs"})
COSTUMES = frozenset({"looks_switchcostumeto", "looks_nextcostume"})
BACKDROPS = frozenset({"looks_switchbackdropto", "looks_switchbackdroptoandwait", "looks_nextbackdrop"})
BROADCASTS = frozenset({"event_broadcast", "event_broadcastandwait"})
COLOUR_TOUCHES = frozenset({"sensing_touchingcolor", "sensing_coloristouchingcolor"})
TOUCHES = COLOUR_TOUCHES | {"sensing_touchingobject", "sensing_distanceto"}
CLICK_HATS = frozenset({"event_whenthisspriteclicked", "event_whenstageclicked"})
KEY_HAT, MESSAGE_HAT = "event_whenkeypressed", "event_whenbroadcastreceived"

_MENUS_OF_SPRITES = ("TOUCHINGOBJECTMENU", "DISTANCETOMENU", "TOWARDS", "TO", "OBJECT", "CLONE_OPTION")


@dataclass(eq=False, repr=False)
class Spot:
    """A hat or a stack block in its place. `before` is the block above it, or else the `parent` that encloses it.

    `parts` are the block and all that is in its slots. `site` is its number for the probes.
    """

    sprite: int
    block: Block
    site: int | None
    parent: Spot | None = None
    before: Spot | None = None
    parts: list[Block] = field(default_factory=list)
    head: Spot = field(init=False)

    def __post_init__(self) -> None:
        self.head = self.before.head if self.before else self
        self.parts.append(self.block)
        for part in self.parts:
            self.parts += (each for name, stack in part.inputs.items() if "SUBSTACK" not in name for each in stack)

    @property
    def opcode(self) -> str:
        return self.block.opcode

    @property
    def stops_all(self) -> bool:
        return self.opcode == "control_stop" and "all" in self.choices("STOP_OPTION")

    @property
    def amount(self) -> float:
        """What a "change by" block adds. NaN if that is computed."""
        value = self.block.inputs.get("VALUE")
        if value and value[0].shadow and value[0].fields:
            return spelled_number(str(next(iter(value[0].fields.values())).value))
        return float("nan")

    @property
    def repeats(self) -> bool:
        """Whether it is in a loop, or in a custom block, which may be."""
        return self.head.opcode == DEFINITION or any(each.opcode in LOOPS for each in self.around())

    def around(self) -> Iterator[Spot]:
        spot = self.parent
        while spot:
            yield spot
            spot = spot.parent

    def has(self, opcodes: Collection[str]) -> bool:
        return any(part.opcode in opcodes for part in self.parts)

    def choices(self, *fields: str) -> list[str]:
        return [str(part.fields[name].value) for part in self.parts for name in fields if name in part.fields]

    @property
    def named_sprites(self) -> list[str]:
        """With the engine's words for the mouse pointer and the edge."""
        return self.choices(*_MENUS_OF_SPRITES)

    @property
    def colours(self) -> list[str]:
        """Those that it feels for. In "colour is touching colour" that is the second."""
        slots = (
            part.inputs.get("COLOR2") or part.inputs.get("COLOR")
            for part in self.parts
            if part.opcode in COLOUR_TOUCHES
        )
        fields = (slot[0].fields.get("COLOUR") for slot in slots if slot)
        return [str(each.value).lower() for each in fields if each]

    @property
    def reads_mouse(self) -> bool:
        return self.has(("sensing_mousex", "sensing_mousey")) or "_mouse_" in self.named_sprites


class ScriptMap:
    """`spots` leaves out loose blocks, hats with nothing under them, and custom blocks that nothing calls."""

    def __init__(self, program: Program) -> None:
        self.project = project = program.project
        sites = {(site.sprite, site.block_id): number for number, site in enumerate(program.sites)}
        self.spots: list[Spot] = []
        self.of_sprite: list[list[Spot]] = []
        for index, sprite in enumerate(project.sprites):
            stacks = [script.blocks for script in sprite.scripts if len(script.blocks) > 1]
            uncalled = {_code(stack[0]): stack for stack in stacks if stack[0].opcode == DEFINITION}
            stacks = [stack for stack in stacks if stack[0].opcode in HATS]
            own: list[Spot] = []
            for stack in stacks:
                own += (found := list(_spots(index, stack, sites)))
                stacks += filter(None, (uncalled.pop(_code(each.block), None) for each in found if each.opcode == CALL))
            self.of_sprite.append(own)
            self.spots += own
        self.at_site = {spot.site: spot for spot in self.spots if spot.site is not None}
        self.writers: dict[Slot, list[Spot]] = defaultdict(list)
        self.readers: dict[Slot, list[Spot]] = defaultdict(list)
        self._slots = {
            (index, variable.id): Slot(index, place)
            for index, sprite in enumerate(project.sprites)
            for place, variable in enumerate(sprite.variables)
        }
        for spot in self.spots:
            for part in spot.parts:
                if part.opcode in (SET, CHANGE, "data_variable") and (slot := self.slot_of(spot, part)):
                    (self.readers if part.opcode == "data_variable" else self.writers)[slot].append(spot)

    def slot_of(self, spot: Spot, part: Block | None = None) -> Slot | None:
        """The variable that the block, or that part of it, names."""
        named = (part or spot.block).fields.get("VARIABLE")
        key = (named and named.id) or ""
        return self._slots.get((spot.sprite, key)) or self._slots.get((0, key))

    def is_used(self, slot: Slot) -> bool:
        return bool(self.writers.get(slot) or self.readers.get(slot))

    def is_shown(self, slot: Slot) -> bool:
        key = self.project.sprites[slot.sprite].variables[slot.index].id
        shows = (spot for spot in self.spots if spot.opcode == "data_showvariable")
        saved = any(monitor.visible and monitor.id == key for monitor in self.project.monitors)
        return saved or any(self.slot_of(spot) == slot for spot in shows)

    def drives_motion(self, slot: Slot) -> bool:
        return any(spot.opcode.startswith("motion_") for spot in self.readers.get(slot, ()))

    def read_by(self, spots: Iterable[Spot]) -> list[Slot]:
        read = (self.slot_of(spot, part) for spot in spots for part in spot.parts if part.opcode == "data_variable")
        return list(dict.fromkeys(filter(None, read)))

    def counters(self, slot: Slot) -> list[Spot]:
        """The blocks that count it up or down, by "change" or by setting it to a sum with itself."""
        sums, readers = ("operator_add", "operator_subtract"), set(self.readers.get(slot, ()))
        writers = self.writers.get(slot, ())
        return [spot for spot in writers if spot.opcode == CHANGE or (spot in readers and spot.has(sums))]

    def inside(self, outer: Spot) -> list[Spot]:
        return [spot for spot in self.of_sprite[outer.sprite] if spot.head is outer.head and outer in spot.around()]

    def led_to(self, test: Spot) -> list[Spot]:
        """The blocks that hang on its condition: those inside an "if", or else those that follow the wait or loop."""
        if test.opcode.startswith("control_if"):
            return self.inside(test)
        following = [test]
        for spot in self.of_sprite[test.sprite]:
            if spot.before in following and spot.parent is not test:
                following.append(spot)
        return following[1:]

    def starters(self, head: Spot) -> list[Spot]:
        """The blocks that call that custom block, or send that hat's message."""
        if head.opcode == DEFINITION:
            calls = (spot for spot in self.of_sprite[head.sprite] if spot.opcode == CALL)
            return [spot for spot in calls if _code(spot.block) == _code(head.block)]
        messages = {name.lower() for name in head.choices("BROADCAST_OPTION")}
        sends = (spot for spot in self.spots if spot.opcode in BROADCASTS)
        return [spot for spot in sends if messages & {name.lower() for name in spot.choices("BROADCAST_OPTION")}]

    @cached_property
    def keys(self) -> list[str]:
        """Those that it listens for, as the keyboard spells them."""
        named = (key for spot in self.spots for key in spot.choices("KEY_OPTION"))
        return list(dict.fromkeys("space" if key == "any" else key.upper() if len(key) == 1 else key for key in named))

    @cached_property
    def stop_sites(self) -> frozenset[int | None]:
        return frozenset(spot.site for spot in self.spots if spot.stops_all)

    @cached_property
    def idle_scripts(self) -> frozenset[tuple[int, str]]:
        """The hats of scripts that only play music or animate, and may go on after a game's end."""
        kinds = ("motion_", "sensing_", "data_", "procedures_", "control_create", "event_broadcast")
        busy = {spot.head for spot in self.spots if any(part.opcode.startswith(kinds) for part in spot.parts)}
        endless = {spot.head for spot in self.spots if spot.opcode == "control_forever"}
        return frozenset((head.sprite, head.block.id) for head in endless - busy)

    def colours(self, sprite: int | None = None) -> list[str]:
        """Those that a sprite's scripts, or anyone's, ask about."""
        spots = self.spots if sprite is None else self.of_sprite[sprite]
        return list(dict.fromkeys(colour for spot in spots for colour in spot.colours))


def _code(block: Block) -> str:
    """Of a custom block's call or definition."""
    blocks = (block, *block.inputs.get("custom_block", ()))
    return next((each.signature.code for each in blocks if each.signature), "")


def _spots(sprite: int, blocks: list[Block], sites: dict[tuple[int, str], int]) -> Iterator[Spot]:
    stacks: list[tuple[list[Block], Spot | None]] = [(blocks, None)]
    for stack, parent in stacks:
        spot = parent
        for block in stack:
            yield (spot := Spot(sprite, block, sites.get((sprite, block.id)), parent, spot))
            stacks += ((inner, spot) for name, inner in block.inputs.items() if "SUBSTACK" in name)
