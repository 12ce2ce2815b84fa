"""What taking a download in would do to a class, as data that can be shown first."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from scratch_judge_gui.classroom.intake.words import listing
from scratch_judge_gui.classroom.model import Matching, Pupil, ScoreChange
from scratch_judge_gui.messages import Message

# So many new pupils may just be late. More may be another class.
_A_FEW = 3


class Recipient(Enum):
    """Who gets a download's files, if no pupil of the class does."""

    NEW_PUPIL = auto()
    NOBODY = auto()


@dataclass(frozen=True, slots=True)
class IntakeChoices:
    """The teacher's answers. Where there is none, the choice is the one that moves no pupil's mark wrongly.

    `recipients` go by the key of a `sender`, and are keys of the class's pupils. `counts` go by an arrival's `file`.
    """

    recipients: Mapping[str, str | Recipient] = field(default_factory=dict)
    counts: Mapping[str, bool] = field(default_factory=dict)


class OfferedFile(NamedTuple):
    """`version` is the platform's number, and `late` its word. `modified` is None if the file has no real date."""

    hash: str | None
    unreadable: str = ""
    modified: float | None = None
    version: int = 0
    late: bool | None = None


@dataclass(frozen=True, slots=True)
class Offer:
    """A download as it was read. Its bytes are in the class file, so the download may be gone before it is applied.

    `source` is where it lay. `is_guessed` means that neither the teacher nor a name said which `problems` it is for.
    """

    name: str
    source: str
    matching: Matching
    files: Mapping[str, OfferedFile]
    problems: tuple[str, ...]
    is_guessed: bool = False


class Effect(Enum):
    ADDED = auto()
    REPLACES = auto()
    OLDER = auto()  # It is kept as another version, and does not count.
    SEEN = auto()
    NO_PROJECT = auto()
    SET_ASIDE = auto()


@dataclass(frozen=True, slots=True)
class Arrival:
    """What becomes of one hand-in. `sender` is as the download has it, and `pupil` is the row that gets it.

    `counted` is the file that counted before.
    """

    file: str
    problem: str
    sender: Pupil
    pupil: Pupil | None
    effect: Effect
    counted: str | None = None


@dataclass(frozen=True, slots=True)
class SenderDoubt:
    """A sender who may be one of the `candidates`: a likely duplicate, or a namesake."""

    sender: Pupil
    candidates: tuple[Pupil, ...]
    why: str


@dataclass(frozen=True, slots=True)
class IntakePlan:
    """Made by `ClassFile.plan_download`, changed by `revise`, and carried out by `apply`.

    `falls` are the scores that may go down. `is_unsure` means that the teacher should be asked which problem the
    download is for. If it `is_held`, it would replace most of the class's work unasked, so `apply` leaves it out:
    plan it again with its problem named.
    """

    offer: Offer
    choices: IntakeChoices
    arrivals: tuple[Arrival, ...] = ()
    new_pupils: tuple[Pupil, ...] = ()
    doubts: tuple[SenderDoubt, ...] = ()
    falls: tuple[ScoreChange, ...] = ()
    is_unsure: bool = False
    is_held: bool = False

    def having(self, effect: Effect) -> list[Arrival]:
        return [arrival for arrival in self.arrivals if arrival.effect is effect]

    @property
    def needs_asking(self) -> bool:
        is_of_strangers = self.offer.is_guessed and len(self.new_pupils) > max(_A_FEW, len(self.arrivals) / 2)
        is_doubtful = self.is_unsure or self.is_held or self.doubts or is_of_strangers
        return bool(is_doubtful or self.falls or self.having(Effect.REPLACES))

    @property
    def remarks(self) -> list[str]:
        """What was chosen for a teacher who was not asked."""
        name, problems = self.offer.name, listing(self.offer.problems)
        if self.is_held:
            held = Message(
                "plan.held",
                '"{name}" was left out. It would replace most of the work for {problems}, '
                "and may be for another assignment.",
                name=name,
                problems=problems,
            )
            return [held.advising("Give it again together with the tests that it is for.")]
        remarks = [doubt.why for doubt in self.doubts]
        if self.is_unsure and len(self.offer.problems) == 1:
            guess = Message("plan.guessed", '"{name}" was taken to be for {problems}.', name=name, problems=problems)
            remarks.append(guess)
        if older := [arrival.file for arrival in self.having(Effect.OLDER)]:
            remarks.append(
                Message("plan.older", "Not counted, as the class has later work: {files}.", files=listing(older))
            )
        return remarks
