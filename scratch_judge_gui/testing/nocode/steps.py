"""One step of a test, from and to the form that it has in the file."""

import re
from collections.abc import Callable
from typing import Any

from scratch_judge_gui.engine.clock import FRAMES_PER_SECOND
from scratch_judge_gui.files.mistakes import Mistake, inside, listed, refuse_unknown_keys, suggestion
from scratch_judge_gui.messages import Message, joined
from scratch_judge_gui.testing import actions
from scratch_judge_gui.testing.nocode import model, values
from scratch_judge_gui.testing.nocode.model import Check, Relation, Step, Subject, When

_WORDS = tuple(word for word, kind in actions.KINDS.items() if not kind.__match_args__)
_ACTIONS = tuple(word for word in actions.KINDS if word not in _WORDS)
_FIELDS: dict[str, Callable[[object], object]] = {
    "key": values.key,
    "sprite": values.names,
    "text": values.text,
    "seconds": values.seconds,
    "frames": values.count,
}
_MOST_STEPS_ASIDE = 50
_OF_THE_STAGE = (Subject.BACKDROP, Subject.DRAWING)
_SUBJECT_KEYS = (*(subject.value for subject in Subject if subject not in _OF_THE_STAGE), "stage")
_CHECK_KEYS = ("check", *_SUBJECT_KEYS, *Relation, "tolerance", "hint")
_TIMED = re.compile(r"(within|always|never)(?: for| in)? ([0-9]*\.?[0-9]+) ?(?:seconds?|s)")
_TIMES = ("now", "within 2 seconds", "always", "never", "always for 2 seconds", "never for 2 seconds", "at the end")


def parse_step(written: object) -> Step:
    if isinstance(written, str):
        return actions.KINDS[values.choice(written, _WORDS)]()
    if not isinstance(written, dict) or not written:
        refusal = Message("step.shape", 'A step looks like "green flag" or {example}.', example='{ press = "space" }')
        raise Mistake(refusal)
    refuse_unknown_keys(written, (*_ACTIONS, *_CHECK_KEYS))
    action = next((key for key in written if key in _ACTIONS), None)
    if action is None:
        return _parse_check(written)
    if len(written) > 1:
        several = Message("step.several", "A step does one thing.")
        raise Mistake(several.advising('Give "{action}" braces of its own.', action=action))
    with inside(action):
        kind = actions.KINDS[action]
        return kind(*_parse_fields(kind.__match_args__, written[action]))


def _parse_fields(fields: tuple[str, ...], written: object) -> tuple[object, ...]:
    if fields == ("x", "y"):
        return values.point(written)
    if fields == ("frames",):
        values.seconds(values.count(written) / FRAMES_PER_SECOND)
    return (_FIELDS[fields[0]](written),)


def _parse_check(table: dict[str, Any]) -> Check:
    if "check" not in table:
        raise Mistake(Message("check.no-time", "Say when to check: add check = {times}.", times=listed(_TIMES)))
    with inside("check"):
        when, seconds = _parse_when(table["check"])
    key = _only_one(table, _SUBJECT_KEYS, Message("check.a-subject", "thing to look at"), _SUBJECT_KEYS)
    with inside(key):
        subject = Subject(values.choice(table[key], _OF_THE_STAGE) if key == "stage" else key)
        names = () if key == "stage" else values.names(table[key])
    allowed = model.RELATIONS[subject]
    relation = Relation(_only_one(table, tuple(Relation), Message("check.a-relation", "comparison"), allowed))
    with inside(relation.value):
        if relation not in allowed:
            unfit = Message("check.unfit", '"{key}" does not go with "{subject}".', key=relation, subject=subject)
            raise Mistake(unfit.advising("Use {keys}.", keys=listed(allowed)))
        value: model.Expected
        if words := model.choices(subject, relation):
            value = values.choice(table[relation], words)
        else:
            value = values.expected(table[relation], model.value_kind(subject, relation))
    if subject is Subject.DRAWING and when not in (When.NOW, When.AT_END):
        raise Mistake(Message("drawing.when", 'A drawing is checked "now" or "at the end".'), "check")
    with inside("tolerance"):
        tolerance = _parse_tolerance(table["tolerance"], subject, relation) if "tolerance" in table else None
    with inside("hint"):
        return Check(when, subject, names, relation, value, seconds, tolerance, values.text(table.get("hint", "")))


def _only_one(table: dict[str, Any], keys: tuple[str, ...], what: str, offered: tuple[str, ...]) -> str:
    found = [key for key in table if key in keys]
    if not found:
        raise Mistake(Message("check.lacks", "This check needs a {what}: {keys}.", what=what, keys=listed(offered)))
    if len(found) > 1:
        several = Message("check.several", "A check has one {what}.", what=what)
        raise Mistake(several.advising("Keep {keys}, and make a second check for the rest.", keys=listed(found)))
    return found[0]


def _parse_when(written: object) -> tuple[When, float | None]:
    words = " ".join(str(written).lower().split())
    if timed := _TIMED.fullmatch(words):
        return When(timed[1]), values.seconds(float(timed[2]))
    if words not in _TIMES:
        unknown = Message("check.unknown-time", '"{words}" does not say when to check.', words=str(written))
        raise Mistake(joined((unknown, suggestion(words, _TIMES))))
    return When(words), None


def _parse_tolerance(written: object, subject: Subject, relation: Relation) -> float:
    if not model.takes_tolerance(subject, relation):
        refusal = Message("tolerance.unfit", 'A tolerance does not go with "{a}" and "{b}".', a=subject, b=relation)
        raise Mistake(refusal)
    if (tolerance := values.number(written)) < 0:
        raise Mistake(Message("tolerance.negative", "A tolerance cannot be below 0."))
    if subject is Subject.DRAWING and tolerance > _MOST_STEPS_ASIDE:
        refusal = Message("tolerance.wide", "A drawing's tolerance is at most {most} steps.", most=_MOST_STEPS_ASIDE)
        raise Mistake(refusal)
    return tolerance


def spell_step(step: Step) -> str | dict[str, object]:
    if isinstance(step, Check):
        return _spell_check(step)
    fields = tuple(vars(step).values())
    return {step.word: _spell_alone(fields[0] if len(fields) == 1 else fields)} if fields else step.word


def _spell_when(check: Check) -> str:
    if check.seconds is None:
        return check.when.value
    lead = "within" if check.when is When.WITHIN else f"{check.when} for"
    return f"{lead} {_plain(check.seconds)} second{'' if check.seconds == 1 else 's'}"


def _spell_check(check: Check) -> dict[str, object]:
    table: dict[str, object] = {"check": _spell_when(check)}
    if check.subject in _OF_THE_STAGE:
        table["stage"] = check.subject.value
    else:
        table[check.subject.value] = _spell_alone(check.names)
    is_names = model.value_kind(check.subject, check.relation) is model.ValueKind.NAMES
    table[check.relation.value] = _spell_alone(check.value) if is_names else _plain(check.value)
    if check.tolerance is not None:
        table["tolerance"] = _plain(check.tolerance)
    return table | ({"hint": check.hint} if check.hint else {})


def _spell_alone(value: object) -> object:
    """A single name needs no brackets."""
    return _plain(value[0] if isinstance(value, tuple) and len(value) == 1 else value)


def _plain(value: object) -> object:
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    if isinstance(value, float) and value.is_integer() and abs(value) < 1e15:
        return int(value)
    return str(value) if isinstance(value, str) else value
