"""Dr. Scratch's seven skills of computational thinking, each at a level from 0 to 3. Only what can run counts."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, TypeAlias

from scratch_judge_gui.analysis.reach import BROADCASTS, DEFINITION, MOUTHS, RECEIVE, Placed, chosen, constant
from scratch_judge_gui.messages import Message

TOP_LEVEL = 3

# Picks out the blocks that show a level.
_Sign: TypeAlias = Callable[[Sequence[Placed]], list[Placed]]


class Skill(NamedTuple):
    """`signs` are those of levels 1, 2 and 3."""

    name: Message
    signs: tuple[_Sign, _Sign, _Sign]


class SkillLevel(NamedTuple):
    level: int
    blocks: list[Placed]


def level_in(skill: str, blocks: Sequence[Placed]) -> SkillLevel:
    """The highest level that these blocks show, whether or not they show those below it."""
    for level in range(TOP_LEVEL, 0, -1):
        if found := SKILLS[skill].signs[level - 1](blocks):
            return SkillLevel(level, found)
    return SkillLevel(0, [])


def _any_of(*opcodes: str) -> _Sign:
    return lambda blocks: [placed for placed in blocks if placed.opcode in opcodes]


def _sequences(blocks: Sequence[Placed]) -> list[Placed]:
    return [placed for placed in blocks if placed.following and (placed.parent is None or placed.slot in MOUTHS)]


def _several_scripts(blocks: Sequence[Placed]) -> list[Placed]:
    hats = [placed for placed in blocks if placed.block is placed.top]
    return hats if len(hats) > 1 else []


def _list_blocks(blocks: Sequence[Placed]) -> list[Placed]:
    return [placed for placed in blocks if "LIST" in placed.block.fields]


def _player_input(blocks: Sequence[Placed]) -> list[Placed]:
    def reads_mouse(placed: Placed) -> bool:
        return any(constant(placed.block, slot) == "_mouse_" for slot in placed.block.inputs)

    return [placed for placed in blocks if placed.opcode in _INPUTS or reads_mouse(placed)]


def _started_together(*opcodes: str) -> _Sign:
    def hats(blocks: Iterable[Placed]) -> list[Placed]:
        by_event: dict[object, list[Placed]] = defaultdict(list)
        for hat in blocks:
            if hat.opcode in opcodes:
                choices = tuple(chosen(hat.block, field).upper() for field in hat.block.fields)
                by_event[hat.opcode, choices, hat.sprite if hat.opcode in _CLICKS else None].append(hat)
        return [hat for group in by_event.values() if len(group) > 1 for hat in group]

    return hats


_FLAG = "event_whenflagclicked"
_KEY = "event_whenkeypressed"
_BACKDROP = "event_whenbackdropswitchesto"
_MOTION = "videoSensing_whenMotionGreaterThan"
_CLICKS = ("event_whenthisspriteclicked", "event_whenstageclicked")
_INPUTS = (
    _KEY, *_CLICKS, "sensing_keypressed", "sensing_mousedown", "sensing_mousex", "sensing_mousey",
    "sensing_askandwait", "sensing_answer",
)  # fmt: skip
_SENSORS = (
    _MOTION, "videoSensing_videoOn", "videoSensing_videoToggle", "videoSensing_setVideoTransparency",
    "sensing_loudness",
)  # fmt: skip
_PROPERTIES = (
    "motion_movesteps", "motion_goto", "motion_gotoxy", "motion_glideto", "motion_glidesecstoxy", "motion_setx",
    "motion_sety", "motion_changexby", "motion_changeyby", "motion_turnleft", "motion_turnright",
    "motion_pointindirection", "motion_pointtowards", "looks_show", "looks_hide", "looks_setsizeto",
    "looks_changesizeby", "looks_seteffectto", "looks_changeeffectby", "looks_switchcostumeto", "looks_nextcostume",
    "looks_switchbackdropto", "looks_nextbackdrop",
)  # fmt: skip

SKILLS = {
    "logic": Skill(
        Message("skill.logic", "logic"),
        (_any_of("control_if"), _any_of("control_if_else"), _any_of("operator_and", "operator_or", "operator_not")),
    ),
    "flow": Skill(
        Message("skill.flow", "flow"),
        (_sequences, _any_of("control_repeat", "control_forever"), _any_of("control_repeat_until")),
    ),
    "synchronisation": Skill(
        Message("skill.synchronisation", "synchronisation"),
        (
            _any_of("control_wait"),
            _any_of(*BROADCASTS, RECEIVE, "control_stop"),
            _any_of("control_wait_until", _BACKDROP, "event_broadcastandwait"),
        ),
    ),
    "abstraction": Skill(
        Message("skill.abstraction", "abstraction"),
        (_several_scripts, _any_of(DEFINITION), _any_of("control_start_as_clone")),
    ),
    "data": Skill(
        Message("skill.data", "data"),
        (_any_of(*_PROPERTIES), _any_of("data_setvariableto", "data_changevariableby"), _list_blocks),
    ),
    "interactivity": Skill(
        Message("skill.interactivity", "interactivity"), (_any_of(_FLAG), _player_input, _any_of(*_SENSORS))
    ),
    "parallelism": Skill(
        Message("skill.parallelism", "parallelism"),
        (
            _started_together(_FLAG),
            _started_together(_KEY, *_CLICKS),
            _started_together(RECEIVE, _BACKDROP, "event_whengreaterthan", _MOTION),
        ),
    ),
}
