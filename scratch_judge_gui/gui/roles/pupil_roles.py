"""One pupil's roles as the window shows them: read from the results, and corrected in the class file."""

import sqlite3
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from PySide6.QtGui import QImage

from scratch_judge_gui.classroom.class_file import ClassFile
from scratch_judge_gui.classroom.model import Mark
from scratch_judge_gui.gui.roles.pictures import colour_picture, sprite_pictures
from scratch_judge_gui.judging import Result
from scratch_judge_gui.judging.loading import load_hand_in
from scratch_judge_gui.messages import Joined, JudgeError, Message, joined, tr, translated
from scratch_judge_gui.problem.problem import BEHAVIOUR
from scratch_judge_gui.testing.facts import GameFacts, Role, shown_name

_ABOUT_PLAYING = "study."


class RoleChoice(NamedTuple):
    """The teacher's word that `name` plays a role, or with None that nothing does."""

    pupil: str
    problem: str
    role: Role
    name: str | None
    others: tuple[Role, ...]

    def save(self, class_file: ClassFile) -> None:
        """It can be undone, and the pupil's mark then waits. No sprite keeps an earlier role beside this one."""
        corrections = class_file.mark(self.pupil, self.problem).corrections
        rivals = {each.name for each in self.others if each.kind == self.role.kind} if self.name else set()
        earlier = corrections.get("roles", {})
        roles = {role: name for role, name in earlier.items() if not (role in rivals and name == self.name)}
        class_file.correct_reading(
            self.pupil, self.problem, {**corrections, "roles": roles | {self.role.name: self.name}}
        )


@dataclass(frozen=True)
class PupilRoles:
    """`manner` says how the game is started and steered. `pictures` are by the names of the pupil's sprites."""

    mark: Mark
    roles: tuple[Role, ...] = ()
    manner: str = ""
    pictures: Mapping[str, QImage] = field(default_factory=dict)

    def role(self, name: str) -> Role | None:
        return next((role for role in self.roles if role.name == name), None)

    def picture(self, role: Role, name: str | None) -> QImage | None:
        if name and role.kind == "colour":
            return colour_picture(name)
        return self.pictures.get(name) if name and role.kind == "sprite" else None

    def candidates(self, role: Role) -> list[str | None]:
        """In the project's own order where that is known, so that a choice does not move the others."""
        names = sorted(filter(None, (role.played_by, *role.alternatives)))
        order = {name: place for place, name in enumerate(self.pictures)} if role.kind == "sprite" else {}
        return [*sorted(names, key=lambda name: order.get(name, len(order))), None]

    def choice(self, role: Role, name: str | None) -> RoleChoice:
        hand_in, others = self.mark.hand_in, tuple(each for each in self.roles if each.name != role.name)
        return RoleChoice(hand_in.pupil.key, hand_in.problem, role, name, others)

    def is_current(self, mark: Mark) -> bool:
        known = self.mark
        return (known.hand_in, known.results, known.corrections) == (mark.hand_in, mark.results, mark.corrections)


def read_pupil_roles(class_file: ClassFile, mark: Mark, before: PupilRoles | None = None) -> PupilRoles:
    """Slow. While the pupil is being marked again, the roles from `before` stand, with the teacher's corrections."""
    hand_in = mark.hand_in
    if before and mark.waiting:
        return replace(before, mark=mark, roles=tuple(_corrected(role, mark) for role in before.roles))
    if hand_in.file is None or not any(result.kind == BEHAVIOUR for result in mark.results):
        return PupilRoles(mark)
    try:
        results = class_file.results(hand_in.pupil.key, hand_in.problem)
        facts = [GameFacts.of(result.facts) for result in results if result.kind == BEHAVIOUR]
        roles = {role.name: role for each in facts for role in each.roles}
        pictures = sprite_pictures(load_hand_in(class_file.content(hand_in.file), hand_in.file)) if roles else {}
    except sqlite3.ProgrammingError:
        raise JudgeError(tr("The class has been closed.")) from None
    except JudgeError:  # The grid says what is wrong with this hand-in.
        return PupilRoles(mark)
    asked = _asked_about(results, mark)
    shown = (
        role._replace(doubtful=not role.corrected and (role.doubtful or role.name in asked)) for role in roles.values()
    )
    manner = joined(dict.fromkeys(part for each in facts for part in _about_playing(each.reading)))
    return PupilRoles(mark, tuple(shown), manner, pictures)


def player_text(name: str | None) -> str:
    return tr("(nothing)") if name is None else translated(shown_name(name))


def standing_of(role: Role) -> str:
    return tr("Unsure") if role.doubtful else tr("Your choice") if role.corrected else ""


def _corrected(role: Role, mark: Mark) -> Role:
    chosen = mark.corrections.get("roles", {})
    if role.name not in chosen:
        return role
    others = tuple(name for name in (role.played_by, *role.alternatives) if name and name != chosen[role.name])
    return role._replace(played_by=chosen[role.name], alternatives=others, doubtful=False, corrected=True)


def _asked_about(results: Iterable[Result], mark: Mark) -> set[str]:
    open_ids = {result.id for result in mark.reviews}
    return {
        role for each in results if each.id in open_ids for role in GameFacts.of(each.facts).proposal.get("roles", ())
    }


def _about_playing(reading: str) -> list[str]:
    if isinstance(reading, Joined):
        return [each for part in reading.parts for each in _about_playing(part)]
    return [reading] if isinstance(reading, Message) and reading.code.startswith(_ABOUT_PLAYING) else []
