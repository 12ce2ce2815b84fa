"""One step of a test, from and to the form that it has in the file."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from scratch_judge_gui.engine.clock import FRAMES_PER_SECOND
from scratch_judge_gui.files.mistakes import Mistake, inside, listed, refuse_unknown_keys, suggestion
from scratch_judge_gui.messages import Message, joined
from scratch_judge_gui.project.model import loosely
from scratch_judge_gui.testing import actions
from scratch_judge_gui.testing.names import COLOUR, EDGES
from scratch_judge_gui.testing.nocode import model, values
from scratch_judge_gui.testing.nocode.model import OF_THE_STAGE, Check, Relation, Step, Subject, When
from scratch_judge_gui.testing.record import filled

_WORDS = tuple(word for word, kind in actions.KINDS.items() if not kind.__match_args__)
_ACTIONS = tuple(dict.fromkeys(kind.word for kind in actions.KINDS.values() if kind.word not in _WORDS))
_MORE_KEYS = tuple(dict.fromkeys(key for kind in actions.KINDS.values() for key in kind.more_keys))
_FIELDS: dict[str, Callable[[object], object]] = {
    "key": values.key,
    "sprite": values.names,
    "other": values.names,
    "variable": values.names,
    "text": values.text,
    "value": values.text,
    "seconds": values.seconds,
    "frames": values.count,
}
_MOST_STEPS_ASIDE = 50
_SUBJECT_KEYS = (*(subject.value for subject in Subject if subject not in OF_THE_STAGE), "stage")
_CLAIM_KEYS = (*_SUBJECT_KEYS, *Relation, "tolerance")
_CHECK_KEYS = ("check", *_CLAIM_KEYS, "hint", "or")
_NO_NAMES = (model.ANY_SPRITE, model.ANY_VARIABLE, model.MOUSE_POINTER, *EDGES)
_TIMED = re.compile(r"(within|happens within|always|never)(?: for| in)? ([0-9]*\.?[0-9]+) ?(?:seconds?|s)")
_TIMES = ("now", "within 2 seconds", "always", "never", "always for 2 seconds", "never for 2 seconds", "at the end")
_NO_SUBJECT = Message("check.lacks", "This check needs a thing to look at: {keys}.", keys="")
_NO_RELATION = Message("check.lacks", "This check needs a comparison: {keys}.", keys="")
_SEVERAL_SUBJECTS = Message("check.several", "A check has one thing to look at.")
_SEVERAL_RELATIONS = Message("check.several", "A check has one comparison.")


def parse_step(written: object, version: int = model.FORMAT_VERSION) -> Step:
    """From format 2 on, a step that could never work is refused too."""
    step = _parse_step(written)
    if version > 1:
        for part in step.options if isinstance(step, Check) else (step,):
            _refuse_what_cannot_work(part)
    return step


def _refuse_what_cannot_work(step: Step) -> None:
    if isinstance(step, Check):
        _refuse_stand_ins(step.names, (model.STAND_INS.get(step.subject, ""),))
        return
    fields = vars(step)
    _refuse_stand_ins((*fields.get("sprite", ()), *fields.get("variable", ())), ())
    if isinstance(step, actions.PlayStep) and "other" in fields:
        _refuse_stand_ins(fields["other"], step.stand_ins, step.takes_colour)
        if set(map(loosely, fields["sprite"])) & set(map(loosely, fields["other"])):
            raise Mistake(Message("step.itself", "This step needs two different sprites."))


def _refuse_stand_ins(names: model.Names, allowed: tuple[str, ...], takes_colour: bool = False) -> None:
    for name in names:
        # A sprite may well be called "Edge", so only the very words are taken for a stand-in.
        is_stand_in = name in _NO_NAMES or loosely(name) in (model.ANY_SPRITE, model.ANY_VARIABLE)
        if (is_stand_in and loosely(name) not in allowed) or (COLOUR.fullmatch(name) and not takes_colour):
            refusal = Message("step.stand-in", '"{name}" cannot work here, so every pupil would fail.', name=name)
            raise Mistake(refusal.advising("Name one sprite, variable or list."))


def _parse_step(written: object) -> Step:
    if isinstance(written, str):
        return actions.KINDS[values.choice(written, _WORDS)]()
    if not isinstance(written, dict) or not written:
        refusal = Message("step.shape", 'A step looks like "green flag" or {example}.', example='{ press = "space" }')
        raise Mistake(refusal)
    action = next((key for key in written if key in _ACTIONS), None)
    if action is None:
        refuse_unknown_keys(written, (*_ACTIONS, *_CHECK_KEYS))
        return _parse_check(written)
    refuse_unknown_keys(written, (*_ACTIONS, *_MORE_KEYS, *_CHECK_KEYS))
    kinds = [kind for kind in actions.KINDS.values() if kind.word == action]
    kind = next((kind for kind in kinds if set(kind.more_keys) <= set(written)), None)
    if kind is None:
        missing = [next(key for key in each.more_keys if key not in written) for each in kinds]
        raise Mistake(Message("step.lacks", '"{action}" also needs {keys}.', action=action, keys=listed(missing)))
    if len(written) > 1 + len(kind.more_keys):
        several = Message("step.several", "A step does one thing.")
        raise Mistake(several.advising('Give "{action}" braces of its own.', action=action))
    fields: list[object] = []
    for key, names in _fields_by_key(kind).items():
        with inside(key):
            fields += _parse_fields(names, written[key])
    return kind(*fields)


def _fields_by_key(kind: type[actions.ActionStep]) -> dict[str, tuple[str, ...]]:
    """Each key of the file holds one field, but for x and y, which share one."""
    fields: tuple[str, ...] = kind.__match_args__
    groups = [("x", "y") if name == "x" else (name,) for name in fields if name != "y"]
    return dict(zip((kind.word, *kind.more_keys), groups, strict=True))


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
    check = _parse_claim(table)
    with inside("or"):
        alternatives = _parse_alternatives(table.get("or", []))
    if check.subject is Subject.DRAWING and when not in (When.NOW, When.AT_END):
        raise Mistake(Message("drawing.when", 'A drawing is checked "now" or "at the end".'), "check")
    if alternatives and Subject.DRAWING in (each.subject for each in (check, *alternatives)):
        raise Mistake(Message("drawing.alone", "A drawing needs a check of its own."), "or")
    with inside("hint"):
        hint = values.text(table.get("hint", ""))
    return replace(check, when=when, seconds=seconds, hint=hint, alternatives=alternatives)


def _parse_alternatives(written: object) -> tuple[Check, ...]:
    tables: list[Any] = written if isinstance(written, list) else [written]
    for table in tables:
        if not isinstance(table, dict):
            example = '[{ variable = "lives", has = "shrunk" }]'
            raise Mistake(Message("check.or", "Write the other checks as in {example}.", example=example))
        refuse_unknown_keys(table, _CLAIM_KEYS)
    return tuple(map(_parse_claim, tables))


def _parse_claim(table: dict[str, Any]) -> Check:
    """What a check looks at and expects."""
    key = _only_one(table, _SUBJECT_KEYS, _NO_SUBJECT, _SEVERAL_SUBJECTS, _SUBJECT_KEYS)
    with inside(key):
        subject = Subject(values.choice(table[key], OF_THE_STAGE) if key == "stage" else key)
        names = () if key == "stage" else values.names(table[key])
    allowed = model.RELATIONS[subject]
    relation = Relation(_only_one(table, tuple(Relation), _NO_RELATION, _SEVERAL_RELATIONS, allowed))
    with inside(relation.value):
        if relation not in allowed:
            unfit = Message("check.unfit", '"{key}" does not go with "{subject}".', key=relation, subject=subject)
            raise Mistake(unfit.advising("Use {keys}.", keys=listed(allowed)))
        value: model.Expected
        if words := model.choices(subject, relation):
            value = values.choice(table[relation], words)
        else:
            value = values.expected(table[relation], model.value_kind(subject, relation))
    with inside("tolerance"):
        tolerance = _parse_tolerance(table["tolerance"], subject, relation) if "tolerance" in table else None
    return Check(When.NOW, subject, names, relation, value, tolerance=tolerance)


def _only_one(
    table: dict[str, Any], keys: tuple[str, ...], lack: Message, several: Message, offered: tuple[str, ...]
) -> str:
    found = [key for key in table if key in keys]
    if not found:
        raise Mistake(filled(lack, keys=listed(offered)))
    if len(found) > 1:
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
    if not (fields := vars(step)):
        return step.word
    return {
        key: _spell_alone(fields[names[0]] if len(names) == 1 else tuple(fields[name] for name in names))
        for key, names in _fields_by_key(type(step)).items()
    }


def _spell_when(check: Check) -> str:
    if check.seconds is None:
        return check.when.value
    lead = check.when.value if check.when in (When.WITHIN, When.HAPPENS) else f"{check.when} for"
    return f"{lead} {_plain(check.seconds)} second{'' if check.seconds == 1 else 's'}"


def _spell_check(check: Check) -> dict[str, object]:
    table = {"check": _spell_when(check), **_spell_claim(check)}
    if check.alternatives:
        table["or"] = [_spell_claim(each) for each in check.alternatives]
    return table | ({"hint": check.hint} if check.hint else {})


def _spell_claim(check: Check) -> dict[str, object]:
    table: dict[str, object] = {}
    if check.subject in OF_THE_STAGE:
        table["stage"] = check.subject.value
    else:
        table[check.subject.value] = _spell_alone(check.names)
    is_names = model.value_kind(check.subject, check.relation) is model.ValueKind.NAMES
    table[check.relation.value] = _spell_alone(check.value) if is_names else _plain(check.value)
    if check.tolerance is not None:
        table["tolerance"] = _plain(check.tolerance)
    return table


def _spell_alone(value: object) -> object:
    """A single name needs no brackets."""
    return _plain(value[0] if isinstance(value, tuple) and len(value) == 1 else value)


def _plain(value: object) -> object:
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    if isinstance(value, float) and value.is_integer() and abs(value) < 1e15:
        return int(value)
    return str(value) if isinstance(value, str) else value
