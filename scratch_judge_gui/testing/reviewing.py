"""What a finished test tells the teacher about how the project was read, and what it asks where that is unsure."""

from collections.abc import Callable
from typing import NamedTuple

from scratch_judge_gui.messages import Message, joined
from scratch_judge_gui.testing.causes import standstill
from scratch_judge_gui.testing.facts import GameFacts, shown_name
from scratch_judge_gui.testing.names import COLOUR
from scratch_judge_gui.testing.playing.casting import Cast, cast_words
from scratch_judge_gui.testing.record import Conclusion
from scratch_judge_gui.testing.session import GameSession


class Doubt(NamedTuple):
    """`roles` are the corrections that answer the question with yes."""

    question: str
    roles: dict[str, str | None]


def facts_of(session: GameSession, cast: Cast | None) -> GameFacts:
    has_failed = session.outcome is not None and session.outcome.ending in (Conclusion.FAILED, Conclusion.TIMED_OUT)
    cause = (session.cause or standstill(session.play)) if has_failed else None
    if cast is None:
        return GameFacts(cause=cause)
    named = (cast.role_named(kind, names) for kind, names in session.suite.role_names)
    parts = [*filter(None, named), *(() if session.test.is_repeatable else cast.roles_in_use)]
    roles = tuple(map(cast.describe, dict.fromkeys(parts)))
    return GameFacts(roles, joined((cast_words(roles), session.study.description())), cause=cause)


def doubt_about(cast: Cast, has_passed: bool, passes_with: Callable[[Cast], bool] | None) -> Doubt | None:
    """Only the roles that this test needed count. `passes_with` runs it again, if that may be done."""
    parts = list(cast.asked)
    for part in () if has_passed else parts:
        key, rival = cast.key(part), cast.rival(part)
        if rival and passes_with is None:
            return Doubt(_question(key, rival), {key: rival})
        if rival and passes_with and passes_with(cast.corrected({key: rival})):
            words = joined((_question(key, rival), Message("review.rival", "Then this test passes.")))
            return Doubt(words, {key: rival})
    roles = [role for role in map(cast.describe, parts) if role.doubtful and (role.played_by or not has_passed)]
    questions = (_question(role.name, role.played_by) for role in roles)
    return Doubt(joined(questions), {role.name: role.played_by for role in roles}) if roles else None


def _question(role: str, player: str | None) -> Message:
    if player:
        return Message("review.role", 'Does "{name}" play {role}?', name=shown_name(player), role=shown_name(role))
    if COLOUR.fullmatch(role):
        return Message(
            "review.colour", "No script seems to feel for {colour}. Is that really missing?", colour=shown_name(role)
        )
    return Message("review.missing", "Nothing seems to play {role}. Is it really missing?", role=role)
