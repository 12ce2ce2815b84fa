"""What a pupil's page shows, as data with its words already translated. A secret point's data is never in it."""

from dataclasses import dataclass

from scratch_judge_gui.classroom.feedback.blocks import Piece
from scratch_judge_gui.classroom.model import Pupil


@dataclass(frozen=True, slots=True)
class Excerpt:
    """Some `lines`, with so many `before` and `after` them. `wrong` is an index, past the last for a missing one."""

    lines: list[str]
    before: int = 0
    after: int = 0
    wrong: int | None = None


@dataclass(frozen=True, slots=True)
class Sentence:
    """What the project said, or what its variable or list `holder` held. Each piece says if it is the answer."""

    holder: str
    pieces: list[tuple[str, bool]]


@dataclass(frozen=True, slots=True)
class Example:
    """An input on which the project goes wrong."""

    label: str
    given: Excerpt
    expected: Excerpt
    got: Excerpt
    sentences: tuple[Sentence, ...] = ()

    @property
    def is_one_sentence(self) -> bool:
        """Whether the whole answer is marked in the pupil's own words, and so needs no line of its own."""
        marked = [text for sentence in self.sentences for text, is_answer in sentence.pieces if is_answer]
        return len(marked) == 1 and marked == self.got.lines


@dataclass(frozen=True, slots=True)
class Drawing:
    caption: str
    blocks: Piece


@dataclass(frozen=True, slots=True)
class Remark:
    """One thing that the page says. `marks` is such as "1 of 3", and `steps` are what a game test did."""

    title: str
    words: str = ""
    marks: str = ""
    examples: tuple[Example, ...] = ()
    footnote: str = ""
    steps: tuple[str, ...] = ()
    picture: bytes | None = None
    drawing: Drawing | None = None


@dataclass(frozen=True, slots=True)
class Section:
    """One assignment. `notes` explain the score. Without one, `earned` is empty and `standing` says why."""

    title: str
    earned: str
    worth: str
    standing: str
    file: str
    notes: list[str]
    comment: str
    picture: bytes | None
    went_well: list[Remark]
    to_work_on: list[Remark]
    unmarked: list[Remark]
    hints: list[Remark]


@dataclass(frozen=True, slots=True)
class Page:
    pupil: Pupil
    title: str
    sections: list[Section]
