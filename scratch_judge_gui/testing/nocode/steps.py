"""One step of a test, from and to the form that it has in the file."""

import re
from collections.abc import Callable
from typing import Any

from scratch_judge_gui.engine.clock import FRAMES_PER_SECOND
from scratch_judge_gui.files.mistakes import Mistake, inside, listed, refuse_unknown_keys, suggestion
from scratch_judge_gui.testing.nocode import model, values
from scratch_judge_gui.testing.nocode.model import Action, Check, Relation, Step, Subject, When

_WORDS: dict[str, Action] = {
    "green flag": model.GreenFlag(),
    "stop sign": model.StopSign(),
    "mouse down": model.MouseDown(),
    "mouse up": model.MouseUp(),
    "wait until finished": model.WaitUntilFinished(),
    "remember": model.Remember(),
}


def _wait_frames(value: object) -> Action:
    values.seconds(values.count(value) / FRAMES_PER_SECOND)
    return model.WaitFrames(values.count(value))


_ACTIONS: dict[str, Callable[[object], Action]] = {
    "hold": lambda value: model.Hold(values.key(value)),
    "release": lambda value: model.Release(values.key(value)),
    "press": lambda value: model.Press(values.key(value)),
    "click": lambda value: model.Click(values.names(value)),
    "click_at": lambda value: model.ClickAt(*values.point(value)),
    "mouse_to": lambda value: model.MoveMouse(*values.point(value)),
    "answer": lambda value: model.Answer(values.text(value)),
    "wait": lambda value: model.Wait(values.seconds(value)),
    "wait_frames": _wait_frames,
}
_WIDEST_DRAWING_TOLERANCE = 50
_OF_THE_STAGE = (Subject.BACKDROP, Subject.DRAWING)
_SUBJECT_KEYS = (*(subject.value for subject in Subject if subject not in _OF_THE_STAGE), "stage")
_CHECK_KEYS = ("check", *_SUBJECT_KEYS, *Relation, "tolerance", "hint")
_TIMED = re.compile(r"(within|always|never)(?: for| in)? ([0-9]*\.?[0-9]+) ?(?:seconds?|s)")
_TIMES = ("now", "within 2 seconds", "always", "never", "always for 2 seconds", "never for 2 seconds", "at the end")


def parse_step(written: object) -> Step:
    if isinstance(written, str):
        return _WORDS[values.choice(written, tuple(_WORDS))]
    if not isinstance(written, dict) or not written:
        raise Mistake('A step looks like "green flag" or { press = "space" }.')
    refuse_unknown_keys(written, (*_ACTIONS, *_CHECK_KEYS))
    action = next((key for key in written if key in _ACTIONS), None)
    if action is None:
        return _parse_check(written)
    if len(written) > 1:
        raise Mistake(f'A step does one thing. Give "{action}" braces of its own.')
    with inside(action):
        return _ACTIONS[action](written[action])


def _parse_check(table: dict[str, Any]) -> Check:
    if "check" not in table:
        raise Mistake(f"Say when to check: add check = {listed(_TIMES)}.")
    with inside("check"):
        when, seconds = _parse_when(table["check"])
    key = _only_one(table, _SUBJECT_KEYS, "thing to look at", _SUBJECT_KEYS)
    with inside(key):
        subject = Subject(values.choice(table[key], _OF_THE_STAGE) if key == "stage" else key)
        names = () if key == "stage" else values.names(table[key])
    allowed = model.RELATIONS[subject]
    relation = Relation(_only_one(table, tuple(Relation), "comparison", allowed))
    with inside(relation.value):
        if relation not in allowed:
            raise Mistake(f'"{relation}" does not go with "{subject}". Use {listed(allowed)}.')
        value: model.Expected
        if words := model.choices(subject, relation):
            value = values.choice(table[relation], words)
        else:
            value = values.expected(table[relation], model.value_kind(subject, relation))
    if subject is Subject.DRAWING and when not in (When.NOW, When.AT_END):
        raise Mistake('A drawing is checked "now" or "at the end".', "check")
    with inside("tolerance"):
        tolerance = _parse_tolerance(table["tolerance"], subject, relation) if "tolerance" in table else None
    with inside("hint"):
        return Check(when, subject, names, relation, value, seconds, tolerance, values.text(table.get("hint", "")))


def _only_one(table: dict[str, Any], keys: tuple[str, ...], what: str, offered: tuple[str, ...]) -> str:
    found = [key for key in table if key in keys]
    if not found:
        raise Mistake(f"This check needs a {what}: {listed(offered)}.")
    if len(found) > 1:
        raise Mistake(f"A check has one {what}. Keep {listed(found)}, and make a second check for the rest.")
    return found[0]


def _parse_when(written: object) -> tuple[When, float | None]:
    words = " ".join(str(written).lower().split())
    if timed := _TIMED.fullmatch(words):
        return When(timed[1]), values.seconds(float(timed[2]))
    if words not in _TIMES:
        raise Mistake(f'"{written}" does not say when to check. {suggestion(words, _TIMES)}')
    return When(words), None


def _parse_tolerance(written: object, subject: Subject, relation: Relation) -> float:
    if not model.takes_tolerance(subject, relation):
        raise Mistake(f'A tolerance does not go with "{subject}" and "{relation}".')
    if (tolerance := values.number(written)) < 0:
        raise Mistake("A tolerance cannot be below 0.")
    if subject is Subject.DRAWING and tolerance > _WIDEST_DRAWING_TOLERANCE:
        raise Mistake(f"A drawing's tolerance is at most {_WIDEST_DRAWING_TOLERANCE} steps.")
    return tolerance


def spell_step(step: Step) -> str | dict[str, object]:
    match step:
        case Check():
            return _spell_check(step)
        case model.Hold(key) | model.Release(key) | model.Press(key):
            return {type(step).__name__.lower(): key}
        case model.Click(names):
            return {"click": _spell_names(names)}
        case model.ClickAt(x, y):
            return {"click_at": _plain((x, y))}
        case model.MoveMouse(x, y):
            return {"mouse_to": _plain((x, y))}
        case model.Answer(text):
            return {"answer": text}
        case model.Wait(seconds):
            return {"wait": _plain(seconds)}
        case model.WaitFrames(frames):
            return {"wait_frames": frames}
    return next(word for word, action in _WORDS.items() if action == step)


def spell_when(check: Check) -> str:
    if check.seconds is None:
        return check.when.value
    lead = "within" if check.when is When.WITHIN else f"{check.when} for"
    return f"{lead} {_plain(check.seconds)} second{'' if check.seconds == 1 else 's'}"


def _spell_check(check: Check) -> dict[str, object]:
    table: dict[str, object] = {"check": spell_when(check)}
    if check.subject in _OF_THE_STAGE:
        table["stage"] = check.subject.value
    else:
        table[check.subject.value] = _spell_names(check.names)
    is_names = model.value_kind(check.subject, check.relation) is model.ValueKind.NAMES
    table[check.relation.value] = _spell_names(check.value) if is_names else _plain(check.value)
    if check.tolerance is not None:
        table["tolerance"] = _plain(check.tolerance)
    return table | ({"hint": check.hint} if check.hint else {})


def _spell_names(names: object) -> object:
    return _plain(names[0] if isinstance(names, tuple) and len(names) == 1 else names)


def _plain(value: object) -> object:
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    if isinstance(value, float) and value.is_integer() and abs(value) < 1e15:
        return int(value)
    return str(value) if isinstance(value, str) else value
