"""What a behaviour.toml says, as plain data."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from typing import TypeAlias

from scratch_judge_gui.testing.actions import ActionStep, PlayStep, Trial
from scratch_judge_gui.testing.names import COLOUR

FORMAT_VERSION = 2
ANY_SPRITE, EDGE, MOUSE_POINTER = "any sprite", "edge", "mouse pointer"
ANY_VARIABLE = "any variable"
SHOWN, HIDDEN = "shown", "hidden"
STOPPED, RUNNING = "stopped", "running"

# The names that pupils may have given to one thing. The first that the project has is taken.
Names: TypeAlias = tuple[str, ...]


class When(StrEnum):
    NOW = "now"
    WITHIN = "within"
    ALWAYS = "always"
    NEVER = "never"
    AT_END = "at the end"
    HAPPENS = "happens within"  # like WITHIN, and the next checks compare with the moment just before


class Subject(StrEnum):
    """What a check looks at. The values are the file's words."""

    X = "x_of"
    Y = "y_of"
    DIRECTION = "direction_of"
    SIZE = "size_of"
    COSTUME = "costume_of"
    VISIBILITY = "visibility_of"
    SPEECH = "speech_of"
    CLONES = "clones_of"
    TOUCHING = "sprite"
    VARIABLE = "variable"
    LIST = "list"
    LENGTH = "length_of"
    BACKDROP = "backdrop"
    DRAWING = "drawing"
    MOTION = "motion_of"
    X_SPEED = "x_speed_of"
    Y_SPEED = "y_speed_of"
    GAME = "game"


class Relation(StrEnum):
    """What is asked of the subject. The values are the file's words."""

    IS = "is"
    IS_NOT = "is_not"
    ABOVE = "above"
    BELOW = "below"
    AT_LEAST = "at_least"
    AT_MOST = "at_most"
    BETWEEN = "between"
    CONTAINS = "contains"
    HAS = "has"
    WENT_UP_BY = "went_up_by"
    WENT_DOWN_BY = "went_down_by"
    TOUCHES = "touches"
    DOES_NOT_TOUCH = "does_not_touch"
    SAME_AS = "same_as"


class Change(StrEnum):
    """The values of `Relation.HAS`."""

    GROWN = "grown"
    SHRUNK = "shrunk"
    CHANGED = "changed"
    NOT_CHANGED = "not changed"


class Motion(StrEnum):
    """The values of `Relation.HAS` for `Subject.MOTION`. What the test itself puts does not count."""

    MOVED = "moved"
    KEPT_MOVING = "kept moving"
    NOT_MOVED = "not moved"
    TURNED = "turned"
    GONE = "gone"  # hidden, deleted, or at another place in one leap


Expected: TypeAlias = float | str | tuple[float, float] | tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Check:
    """`value_kind` says what `value` is. `names` is empty for what is `OF_THE_STAGE`.

    WITHIN and HAPPENS need `seconds`. ALWAYS and NEVER wait that long, or with None watch over the rest of the test.
    `tolerance` is in the subject's own unit; for a drawing, in steps on the stage. `hint` is shown on failure.
    The check is also true when one of its `alternatives` is. Those have the timing NOW, which is not looked at.
    """

    when: When
    subject: Subject
    names: Names
    relation: Relation
    value: Expected
    seconds: float | None = None
    tolerance: float | None = None
    hint: str = ""
    alternatives: tuple["Check", ...] = ()

    @property
    def options(self) -> tuple["Check", ...]:
        return (self, *self.alternatives)

    @property
    def is_relative(self) -> bool:
        return self.relation in (Relation.HAS, Relation.WENT_UP_BY, Relation.WENT_DOWN_BY)


Step: TypeAlias = ActionStep | Check


@dataclass(frozen=True, slots=True)
class Scenario:
    """One test."""

    name: str
    steps: tuple[Step, ...] = ()
    worth: float = 1.0

    @property
    def checks_something(self) -> bool:
        return any(isinstance(step, Check | Trial) for step in self.steps)

    @property
    def needs_format_2(self) -> bool:
        return self.worth != 1 or any(map(_is_of_format_2, self.steps))

    @property
    def checks(self) -> list[Check]:
        return [step for step in self.steps if isinstance(step, Check)]


@dataclass(frozen=True, slots=True)
class NoCodeSuite:
    """`solution` is the teacher's project, as a path from the file's folder. `version` is the file's format."""

    tests: tuple[Scenario, ...] = ()
    solution: str | None = None
    version: int = field(default=FORMAT_VERSION, compare=False)

    @property
    def has_roles(self) -> bool:
        """Whether its names stand for whatever plays that part in each pupil's project."""
        return self.version > 1 and self.solution is not None


def names_in(step: Step) -> Iterator[tuple[str, Names]]:
    """Each "sprite", "variable", "list" and "colour" that it names, with such as "edge" among the sprites."""
    for kind, names in _names_in(step):
        yield "colour" if kind == "sprite" and names and COLOUR.fullmatch(names[0]) else kind, names


def _names_in(step: Step) -> Iterator[tuple[str, Names]]:
    if not isinstance(step, Check):
        fields = (name for name in vars(step) if name in ("sprite", "other", "variable"))
        yield from ((name.replace("other", "sprite"), getattr(step, name)) for name in fields)
        return
    for check in step.options:
        kind = "variable" if check.subject is Subject.VARIABLE else "list" if check.subject in OF_LISTS else "sprite"
        if check.names:
            yield kind, check.names
        if check.subject is Subject.TOUCHING and isinstance(check.value, tuple):
            yield kind, tuple(map(str, check.value))


def _is_of_format_2(step: Step) -> bool:
    if not isinstance(step, Check):
        return isinstance(step, PlayStep)
    new_subject = step.subject in (Subject.MOTION, Subject.GAME, *SPEEDS)
    return new_subject or bool(step.alternatives) or step.when is When.HAPPENS


class ValueKind(Enum):
    NUMBER = auto()
    TEXT = auto()  # or a number
    RANGE = auto()
    NAMES = auto()
    ITEMS = auto()
    CHOICE = auto()  # one of the words that `choices` gives


_ORDER = (Relation.ABOVE, Relation.BELOW, Relation.AT_LEAST, Relation.AT_MOST, Relation.BETWEEN)
_STEPS = (Relation.WENT_UP_BY, Relation.WENT_DOWN_BY)
_FOR_NAMES = (Relation.IS, Relation.IS_NOT, Relation.HAS)
_FOR_NUMBERS = (*_FOR_NAMES, *_ORDER, *_STEPS)
SPEEDS = (Subject.X_SPEED, Subject.Y_SPEED)  # in steps a frame
_NUMBERS = (Subject.X, Subject.Y, Subject.DIRECTION, Subject.SIZE, Subject.CLONES, Subject.LENGTH, *SPEEDS)

OF_THE_STAGE = (Subject.BACKDROP, Subject.DRAWING, Subject.GAME)
OF_LISTS = (Subject.LIST, Subject.LENGTH)
# The subjects that take "any sprite" or "any variable" in place of a name.
STAND_INS = {
    Subject.SPEECH: ANY_SPRITE,
    Subject.TOUCHING: ANY_SPRITE,
    Subject.MOTION: ANY_SPRITE,
    Subject.VARIABLE: ANY_VARIABLE,
}
RELATIONS: dict[Subject, tuple[Relation, ...]] = {
    **dict.fromkeys(_NUMBERS, _FOR_NUMBERS),
    Subject.COSTUME: _FOR_NAMES,
    Subject.VISIBILITY: (Relation.IS, Relation.HAS),
    Subject.SPEECH: (Relation.IS, Relation.IS_NOT, Relation.CONTAINS),
    Subject.TOUCHING: (Relation.TOUCHES, Relation.DOES_NOT_TOUCH),
    Subject.VARIABLE: (*_FOR_NUMBERS, Relation.CONTAINS),
    Subject.LIST: (*_FOR_NAMES, Relation.CONTAINS),
    Subject.BACKDROP: _FOR_NAMES,
    Subject.DRAWING: (Relation.SAME_AS,),
    Subject.MOTION: (Relation.HAS,),
    Subject.GAME: (Relation.IS,),
}


def choices(subject: Subject, relation: Relation) -> tuple[str, ...]:
    """The only values allowed, where they can be listed."""
    if subject in (Subject.MOTION, Subject.GAME):
        return tuple(Motion) if subject is Subject.MOTION else (STOPPED, RUNNING)
    if relation is Relation.HAS:
        return tuple(Change) if Relation.ABOVE in RELATIONS[subject] else (Change.CHANGED, Change.NOT_CHANGED)
    return {Subject.VISIBILITY: (SHOWN, HIDDEN), Subject.DRAWING: ("solution",)}.get(subject, ())


def value_kind(subject: Subject, relation: Relation) -> ValueKind:
    if choices(subject, relation):
        return ValueKind.CHOICE
    if relation is Relation.BETWEEN:
        return ValueKind.RANGE
    if subject in _NUMBERS or relation in _ORDER or relation in _STEPS:
        return ValueKind.NUMBER
    if subject in (Subject.TOUCHING, Subject.COSTUME, Subject.BACKDROP):
        return ValueKind.NAMES
    return ValueKind.ITEMS if subject is Subject.LIST and relation is not Relation.CONTAINS else ValueKind.TEXT


def takes_tolerance(subject: Subject, relation: Relation) -> bool:
    exact = relation in (Relation.IS, Relation.IS_NOT, *_STEPS)
    return subject is Subject.DRAWING or (exact and Relation.ABOVE in RELATIONS[subject])
