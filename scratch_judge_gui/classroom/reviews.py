"""The judge's questions to the teacher, for any kind of point: which are open, and what an answer changes."""

from collections.abc import Mapping
from typing import Any

from scratch_judge_gui.classroom.class_file import ClassFile
from scratch_judge_gui.classroom.model import Mark, Pupil
from scratch_judge_gui.judging import Result
from scratch_judge_gui.problem.answers.reading import ShownText
from scratch_judge_gui.testing.facts import GameFacts, Role


def open_reviews(mark: Mark) -> list[Result]:
    """The results that need the teacher's eye. The teacher's own score, for the point or for all, closes them."""
    return [] if mark.override is not None or mark.excused else list(mark.reviews)


def proposal_of(result: Result) -> dict[str, Any]:
    """The corrections that answer a whole result's review with yes."""
    return dict(result.reading.proposal if result.reading else result.facts.get("proposal") or {})


def doubted_role(result: Result) -> Role | None:
    """The role whose present player the review asks about. "No" settles nothing there: another must be chosen."""
    facts = GameFacts.of(result.facts)
    asked = facts.proposal.get("roles", {})
    return next((role for role in facts.roles if role.name in asked and asked[role.name] == role.played_by), None)


def decide(class_file: ClassFile, pupil: str, problem: str, result: Result, *, yes: bool) -> None:
    """Answers the review of a whole result, and so of all the pupil's points that hang on it. It can be undone."""
    if proposal := proposal_of(result):
        corrections = class_file.mark(pupil, problem).corrections
        class_file.correct_reading(pupil, problem, _merged(corrections, proposal if yes else {"settled": True}))
    else:
        class_file.set_cell(pupil, problem, result.id, float(yes))


def asked_alike(class_file: ClassFile, problem: str, result: Result) -> list[tuple[Pupil, Result]]:
    """Slow. The pupils whose open review asks only what the same phrases mean, each with a whole result that does."""
    if not (meanings := proposal_of(result).get("meanings")):
        return []
    alike = []
    for mark in class_file.marks([problem]):
        pupil = mark.hand_in.pupil
        for brief in open_reviews(mark)[:1]:
            whole = class_file.result(pupil.key, problem, brief.id) or brief
            proposal = proposal_of(whole)
            known = meanings | mark.corrections.get("meanings", {})
            if proposal.keys() == {"meanings"} and proposal["meanings"].items() <= known.items():
                alike.append((pupil, whole))
    return alike


def marked_pieces(shown: ShownText) -> list[tuple[str, bool]]:
    """The whole text in pieces, each with whether it is taken as the answer."""
    pieces, at = [], 0
    for start, end in sorted(shown.marks):
        pieces += [(shown.text[at:start], False), (shown.text[max(at, start) : end], True)]
        at = max(at, end)
    return [piece for piece in (*pieces, (shown.text[at:], False)) if piece[0]]


def _merged(corrections: Mapping[str, Any], more: Mapping[str, Any]) -> dict[str, Any]:
    """A table, such as that of meanings or roles, keeps the entries that the new one does not have."""
    merged = dict(corrections)
    for key, value in more.items():
        old = merged.get(key)
        merged[key] = {**old, **value} if isinstance(old, Mapping) and isinstance(value, Mapping) else value
    return merged
