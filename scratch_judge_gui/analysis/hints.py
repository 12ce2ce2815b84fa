"""Finds patterns of blocks that are usually mistakes. The patterns are those that LitterBox describes."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from typing import TypeAlias

from scratch_judge_gui.analysis.reach import (
    BACKDROP_SWITCHES,
    BROADCASTS,
    CALL,
    CLONE,
    DEFINITION,
    IFS,
    LOOPS,
    MOUTHS,
    RECEIVE,
    Idle,
    Placed,
    Reach,
    Signal,
    chosen,
    constant,
    parameters_of,
    stops_script,
)
from scratch_judge_gui.messages import Message
from scratch_judge_gui.project import Block, Project
from scratch_judge_gui.project.labels import describe, one_line

_Findings: TypeAlias = Iterator[tuple[Placed, Message]]

_MOVES = ("motion_movesteps", "motion_changexby", "motion_changeyby")
_TURNS = ("motion_turnright", "motion_turnleft")
_CONTROLS = ("sensing_keypressed", "sensing_mousedown")
_TOUCHES = ("sensing_touchingobject", "sensing_touchingcolor", "sensing_coloristouchingcolor", "sensing_distanceto")
_AWAITING = ("control_wait_until", "control_repeat_until", "sensing_askandwait")
_POSITIONS = ("motion_xposition", "motion_yposition", "sensing_mousex", "sensing_mousey", "sensing_distanceto")
_COMPARISONS = ("operator_equals", "operator_lt", "operator_gt")
# What these give is text, so a word beside them is meant as a word.
_TEXTS = ("sensing_answer", "operator_letter_of")


@dataclass(frozen=True, slots=True)
class Hint:
    """A likely mistake at the block with the id `block`, in the script whose top block has the id `script`.

    `sprite` is a name, and `sprite_index` its place in the project. A hint that is `loose` is under no hat.
    """

    pattern: str
    sprite: str
    sprite_index: int
    script: str
    block: str
    message: Message
    loose: bool

    def to_json(self) -> dict[str, str]:
        return {"pattern": self.pattern, "sprite": self.sprite, "block": self.block, "message": self.message}


def find_hints(project: Project) -> list[Hint]:
    """The gravest patterns first, and hints on loose blocks last."""
    reach = Reach(project)
    hints = [
        Hint(pattern, project.sprites[at.sprite].name, at.sprite, at.top.id, at.block.id, words, at.idle is Idle.LOOSE)
        for pattern, find in PATTERNS.items()
        for at, words in find(reach)
    ]
    return sorted(hints, key=lambda hint: hint.loose)


def for_failure(hints: Iterable[Hint], project: Project, took_part: Collection[tuple[int, str]]) -> list[Hint]:
    """Puts first the hints in scripts that took part in a failed test.

    `took_part` names any blocks of those scripts, each by its sprite's index and its id.
    """
    blocks = set(took_part)
    scripts = {
        (index, script.blocks[0].id)
        for index, sprite in enumerate(project.sprites)
        for script in sprite.scripts
        if any((index, block.id) in blocks for block in script.walk())
    }
    return sorted(hints, key=lambda hint: (hint.sprite_index, hint.script) not in scripts)


def for_pupil(hints: Iterable[Hint], most: int = 3) -> list[Hint]:
    """The first few that are worth a child's time: one of each pattern, and none on loose blocks."""
    firsts: dict[str, Hint] = {}
    for hint in hints:
        if not hint.loose:
            firsts.setdefault(hint.pattern, hint)
    return list(firsts.values())[:most]


def _unstarted(reach: Reach, hat: str, senders: Iterable[str]) -> Iterator[Placed]:
    """The hats with blocks under them for which no block, loose or not, gives the signal."""
    sent = {signal.name for placed in reach.of(*senders) if (signal := reach.sent_by(placed))}
    for placed in () if None in sent else reach.of(hat):
        if placed.following and (signal := reach.awaited_by(placed)) and signal.name not in sent:
            yield placed


def _message_never_sent(reach: Reach) -> _Findings:
    for hat in _unstarted(reach, RECEIVE, BROADCASTS):
        name = one_line(chosen(hat.block, "BROADCAST_OPTION"))
        words = Message(
            "hint.never-sent", 'This script waits for the message "{name}", which nothing sends.', name=name
        )
        yield (
            hat,
            words.to_pupil('Nothing sends "{name}", so this script never starts. Add a "broadcast" block for it.'),
        )


def _message_never_received(reach: Reach) -> _Findings:
    awaited = {reach.awaited_by(hat) for hat in reach.of(RECEIVE)}
    for placed in reach.of(*BROADCASTS):
        if (name := constant(placed.block, "BROADCAST_INPUT")) and reach.sent_by(placed) not in awaited:
            words = Message("hint.never-received", 'No script receives the message "{name}".', name=one_line(name))
            yield (
                placed,
                words.to_pupil('You send "{name}", but nothing listens. Add a "when I receive" script for it.'),
            )


def _missing_backdrop_switch(reach: Reach) -> _Findings:
    for hat in _unstarted(reach, "event_whenbackdropswitchesto", BACKDROP_SWITCHES):
        words = Message(
            "hint.no-switch",
            'This script waits for the backdrop "{name}", which nothing switches to.',
            name=one_line(chosen(hat.block, "BACKDROP")),
        )
        yield hat, words.to_pupil('This script never starts. Add a block that switches the backdrop to "{name}".')


def _missing_clone_call(reach: Reach) -> _Findings:
    words = Message("hint.no-clone", "This script is for clones, but nothing clones this sprite.").to_pupil(
        'This script never starts, because there are no clones. Add a "create clone" block.'
    )
    return ((hat, words) for hat in _unstarted(reach, "control_start_as_clone", [CLONE]))


def _call_without_definition(reach: Reach) -> _Findings:
    defined = {reach.awaited_by(hat) for hat in reach.of(DEFINITION)}
    for call in reach.of(CALL):
        if reach.sent_by(call) not in defined:
            words = Message(
                "hint.undefined", 'The custom block "{name}" is not defined in this sprite.', name=describe(call.block)
            )
            yield call, words.to_pupil('"{name}" does nothing, because this sprite has no "define" script for it.')


def _missing_loop_sensing(reach: Reach) -> _Findings:
    words = Message("hint.sensed-once", "This is tested only once, since it is in no loop.").to_pupil(
        'Scratch checks this only once, at the start. Put the "if" inside a "forever" to keep checking.'
    )
    # A new clone often looks once at where it has landed.
    for opcode, sensors in (("event_whenflagclicked", _CONTROLS + _TOUCHES), ("control_start_as_clone", _CONTROLS)):
        for hat in reach.of(opcode):
            tested: set[Placed] = set()
            for placed in reach.scripts[hat.script] if hat.block is hat.top else ():
                if placed.in_loop:
                    continue
                if placed.opcode in _AWAITING:
                    break
                if placed.slot == "CONDITION" or placed.parent in tested:
                    tested.add(placed)
                    if placed.opcode in sensors:
                        yield placed, words


def _stuttering_movement(reach: Reach) -> _Findings:
    words = Message("hint.stutter", "A key hat with only a move under it makes the sprite move in jerks.").to_pupil(
        'Your sprite moves in jerks. For smooth moves, put "if key pressed" inside a "forever".'
    )
    for hat in reach.of("event_whenkeypressed"):
        body = [block.opcode for block in hat.stack[hat.position + 1 : hat.position + 4]]
        others = [opcode for opcode in body if opcode not in _MOVES]
        is_one_step = len(body) == 1 and body[0] in _MOVES + _TURNS
        is_aimed_step = len(body) == 2 and len(others) == 1 and others[0] in (*_TURNS, "motion_pointindirection")
        if is_one_step or is_aimed_step:
            yield hat, words


def _forever_inside_loop(reach: Reach) -> _Findings:
    words = Message("hint.forever-in-loop", 'This "forever" never ends, so the loop around it never goes on.').to_pupil(
        'This "forever" never ends, so the loop around it gets stuck. Do you need both loops?'
    )
    return ((placed, words) for placed in reach.of("control_forever") if placed.in_loop)


def _forever_inside_if(reach: Reach) -> _Findings:
    words = Message("hint.forever-in-if", 'Once this "forever" starts, the blocks after its "if" never run.').to_pupil(
        'Once this "forever" starts, the blocks below the "if" never get a turn. Give them a script of their own.'
    )
    holding_up: set[Placed] = set()
    for placed in reach.blocks:
        if placed.parent in holding_up or (placed.opcode in IFS and placed.following):
            holding_up.add(placed)
            if placed.opcode == "control_forever":
                yield placed, words


def _terminated_loop(reach: Reach) -> _Findings:
    words = Message("hint.loop-stopped", "This block ends the loop in its first round.").to_pupil(
        'This block stops your loop the first time round. Put it inside an "if", or after the loop.'
    )
    for placed in reach.of("control_stop", "control_delete_this_clone"):
        deletes = placed.opcode != "control_stop" and placed.top.opcode == "control_start_as_clone"
        if placed.parent and placed.parent.opcode in LOOPS and (deletes or stops_script(placed.block)):
            yield placed, words


def _always_run(blocks: list[Placed]) -> Iterator[Placed]:
    """A script's blocks that no condition guards, up to the first that may end it."""
    sure: set[Placed | None] = {None}
    for placed in blocks:
        if stops_script(placed.block) or placed.opcode == "control_delete_this_clone":
            return
        if placed.parent in sure and placed.idle is not Idle.NOT_REACHED:
            yield placed
            is_counted = placed.opcode == "control_repeat" and constant(placed.block, "TIMES") not in (None, "", "0")
            if is_counted or placed.opcode == "control_forever":
                sure.add(placed)


def _in_rings(calls: dict[Signal, set[Signal]]) -> set[Signal]:
    """Peels off what leads to no ring, and then, with the arrows turned, what no ring leads to."""
    for _ in range(2):
        callers: dict[Signal, set[Signal]] = {signal: set() for signal in calls}
        left = {signal: called & calls.keys() for signal, called in calls.items()}
        for signal, called in left.items():
            for each in called:
                callers[each].add(signal)
        ends = [signal for signal, called in left.items() if not called]
        while ends:
            for caller in callers.pop(end := ends.pop()):
                left[caller].discard(end)
                if not left[caller]:
                    ends.append(caller)
        calls = callers
    return set(calls)


def _endless_recursion(reach: Reach) -> _Findings:
    by_call = Message("hint.endless-call", "This custom block always calls itself again, so it never ends.").to_pupil(
        'This block keeps calling itself and never finishes. Use an "if" to tell it when to stop.'
    )
    by_message = Message("hint.endless-message", "This script always sends the message that starts it.").to_pupil(
        'This script starts itself again and again. If you want that, use "forever". If not, add an "if".'
    )
    calls: list[tuple[Signal, Signal, Placed]] = []
    graph: dict[Signal, set[Signal]] = defaultdict(set)
    for hat in reach.of(DEFINITION, RECEIVE):
        for placed in _always_run(reach.scripts[hat.script]) if hat.block is hat.top else ():
            if (own := reach.awaited_by(hat)) and (sent := reach.sent_by(placed)):
                if placed.opcode == CALL:
                    calls.append((own, sent, placed))
                    graph[own].add(sent)
                elif sent == own:
                    yield placed, by_message
    endless = _in_rings(graph)
    yield from ((placed, by_call) for own, sent, placed in calls if own in endless and sent in endless)


def _missing_termination_condition(reach: Reach) -> _Findings:
    words = Message("hint.until-empty", 'This "repeat until" has no condition, so it never ends.').to_pupil(
        'The gap in this "repeat until" is empty, so it never stops. What should make it stop?'
    )
    return ((at, words) for at in reach.of("control_repeat_until") if not at.block.inputs.get("CONDITION"))


def _missing_wait_until_condition(reach: Reach) -> _Findings:
    words = Message("hint.wait-empty", 'This "wait until" has no condition, so it waits for ever.').to_pupil(
        'The gap in this "wait until" is empty, so it waits for ever. What should it wait for?'
    )
    return ((at, words) for at in reach.of("control_wait_until") if not at.block.inputs.get("CONDITION"))


def _comparing_literals(reach: Reach) -> _Findings:
    words = Message("hint.constants", "This compares two typed values, so its answer never changes.").to_pupil(
        "Both sides are typed in, so the answer is always the same. Drag a round block into one side."
    )
    for placed in reach.of(*_COMPARISONS):
        if all(constant(placed.block, slot) is not None for slot in ("OPERAND1", "OPERAND2")):
            yield placed, words


def _is_meant_as_a_word(placed: Placed, slot: str, name: str) -> bool:
    """A question, a label beside a value, and a word that text is compared with may well be a variable's name too."""
    beside = [held[0] for other, held in placed.block.inputs.items() if other != slot and held]
    if placed.opcode == "operator_join":
        beside += [held[0] for block in beside for held in block.inputs.values() if held]
    if any(block.opcode in _TEXTS or name in (chosen(block, "VARIABLE"), chosen(block, "LIST")) for block in beside):
        return True
    is_spelling = len(name) == 1 and (placed.opcode == "operator_join" or name == chosen(placed.block, "VARIABLE"))
    return is_spelling or placed.opcode == "sensing_askandwait"


def _tags(reach: Reach) -> set[str]:
    """The words that are stored as words, as "even" may be: they are tested for, or take turns with other words."""
    stored: dict[str, set[str]] = defaultdict(set)
    for placed in reach.of("data_setvariableto"):
        if any(map(str.isalpha, word := constant(placed.block, "VALUE") or "")):
            stored[chosen(placed.block, "VARIABLE")].add(word)
    tested = {constant(at.block, slot) for at in reach.of("operator_equals") for slot in at.block.inputs}
    return {word for words in stored.values() for word in words if len(words) > 1 or word in tested}


def _variable_as_literal(reach: Reach) -> _Findings:
    names = [
        {data.name for data in sprite.variables} | {data.name for data in sprite.lists}
        for sprite in reach.project.sprites
    ]
    tags = _tags(reach)
    for placed in reach.blocks:
        for slot, held in placed.block.inputs.items():
            if slot in MOUTHS or not held or not (held[0].opcode == "text" or held[0].opcode.startswith("math_")):
                continue
            name = constant(placed.block, slot) or ""
            is_known = name in names[0] or name in names[placed.sprite] or name in parameters_of(placed.top)
            if (
                is_known
                and any(map(str.isalpha, name))
                and name not in tags
                and not _is_meant_as_a_word(placed, slot, name)
            ):
                words = Message(
                    "hint.typed-name", '"{name}" is typed as text here, so its value is not used.', name=one_line(name)
                )
                yield (
                    placed,
                    words.to_pupil('You typed the word "{name}". To use its value, drag its round block here.'),
                )


def _position_equals_check(reach: Reach) -> _Findings:
    def is_position(block: Block) -> bool:
        is_anothers = block.opcode == "sensing_of" and chosen(block, "PROPERTY") in ("x position", "y position")
        return is_anothers or block.opcode in _POSITIONS

    words = Message("hint.exact-position", 'A moving sprite may skip the exact value that this "=" tests.').to_pupil(
        'A moving sprite can jump right past this exact spot. Try "<" or ">" in place of "=".'
    )
    tested: set[Placed] = set()
    for placed in reach.blocks:
        if placed.slot == "CONDITION" or placed.parent in tested:
            tested.add(placed)
            sides = (held[0] for held in placed.block.inputs.values() if held)
            if placed.opcode == "operator_equals" and any(map(is_position, sides)):
                yield placed, words


def _never_undone(reach: Reach, opcode: str, *excuses: str) -> Iterator[Placed]:
    """The first such block under a hat, in each sprite that has none of the `excuses`."""
    settled = {0, *(placed.sprite for placed in reach.of(*excuses))}
    for placed in reach.of(opcode):
        if placed.sprite not in settled and placed.idle is not Idle.LOOSE:
            settled.add(placed.sprite)
            yield placed


def _hide_without_show(reach: Reach) -> _Findings:
    words = Message("hint.never-shown", "This sprite is hidden here, and nothing shows it again.").to_pupil(
        'Your sprite hides and never comes back, even in the next game. Add "show" under the green flag.'
    )
    # A sprite that draws is often hidden on purpose.
    return ((at, words) for at in _never_undone(reach, "looks_hide", "looks_show", "pen_penDown", "pen_stamp"))


def _missing_pen_up(reach: Reach) -> _Findings:
    words = Message("hint.pen-stays-down", "This sprite puts its pen down and never lifts it.").to_pupil(
        'Your pen stays down, so it may draw extra lines next time. Add "pen up" when the drawing is done.'
    )
    return ((placed, words) for placed in _never_undone(reach, "pen_penDown", "pen_penUp"))


def _missing_ask(reach: Reach) -> _Findings:
    words = Message("hint.never-asks", '"answer" is always empty, since the project never asks.').to_pupil(
        '"answer" is empty until you ask something. Add an "ask and wait" block before it.'
    )
    answers = () if reach.of("sensing_askandwait") else reach.of("sensing_answer")
    return ((placed, words) for placed in answers if placed.parent)


def _immediate_stop_after_say(reach: Reach) -> _Findings:
    words = Message("hint.unseen-bubble", '"stop all" removes this bubble before it can be read.').to_pupil(
        'Nobody can read this, because "stop all" wipes it away at once. Use the block with "for 2 seconds".'
    )
    for placed in reach.of("looks_say", "looks_think"):
        after = placed.following
        if after and chosen(after, "STOP_OPTION") == "all" and constant(placed.block, "MESSAGE") != "":
            yield placed, words


# The gravest first: those near the end seldom keep a project from working.
PATTERNS: dict[str, Callable[[Reach], _Findings]] = {
    "missing-loop-sensing": _missing_loop_sensing,
    "comparing-literals": _comparing_literals,
    "missing-termination-condition": _missing_termination_condition,
    "missing-wait-until-condition": _missing_wait_until_condition,
    "terminated-loop": _terminated_loop,
    "call-without-definition": _call_without_definition,
    "missing-ask": _missing_ask,
    "message-never-sent": _message_never_sent,
    "missing-clone-call": _missing_clone_call,
    "missing-backdrop-switch": _missing_backdrop_switch,
    "variable-as-literal": _variable_as_literal,
    "immediate-stop-after-say": _immediate_stop_after_say,
    "forever-inside-loop": _forever_inside_loop,
    "forever-inside-if": _forever_inside_if,
    "endless-recursion": _endless_recursion,
    "position-equals-check": _position_equals_check,
    "hide-without-show": _hide_without_show,
    "message-never-received": _message_never_received,
    "missing-pen-up": _missing_pen_up,
    "stuttering-movement": _stuttering_movement,
}
