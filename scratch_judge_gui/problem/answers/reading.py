"""How one pupil was read, as a result carries it to the window, the debugger and the class file."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any, NamedTuple

from scratch_judge_gui.messages import from_data, to_data
from scratch_judge_gui.problem.io.plan import Handling


class ShownText(NamedTuple):
    """A speech, or what `holder` holds: a variable or a list, by name. `marks` are the spans taken as the answer."""

    text: str
    marks: tuple[tuple[int, int], ...] = ()
    holder: str = ""


class LineSource(NamedTuple):
    """Where a line of the result's output came from: the `number`th "speech", a "variable", or an item of a "list"."""

    kind: str
    number: int
    sprite: int = 0
    slot: int = 0


class OtherPlace(NamedTuple):
    """Somewhere that the teacher may point at. `key` goes into the correction "place", and `value` is what is there."""

    key: str
    name: str
    value: str


@dataclass(frozen=True, slots=True)
class Reading:
    """`description` and `handling` are the same for all of a pupil's points, and the rest is about one point.

    `phrases` are the pupil's own words, to which the correction "meanings" can give an expected answer.
    With a `review`, `proposal` has the corrections that answer its question with yes.
    """

    description: str
    handling: Handling
    shown: tuple[ShownText, ...] = ()
    sources: tuple[LineSource, ...] = ()
    places: tuple[OtherPlace, ...] = ()
    phrases: tuple[str, ...] = ()
    proposal: dict[str, Any] = field(default_factory=dict)

    def to_data(self) -> dict[str, Any]:
        return {
            "description": to_data(self.description),
            "handling": asdict(self.handling),
            "shown": [each._asdict() for each in self.shown],
            "sources": [each._asdict() for each in self.sources],
            "places": [each._asdict() | {"name": to_data(each.name)} for each in self.places],
            "phrases": self.phrases,
            "proposal": self.proposal,
        }

    @staticmethod
    def from_data(data: Mapping[str, Any]) -> "Reading":
        return Reading(
            from_data(data["description"]),
            Handling(**data["handling"] | {key: tuple(data["handling"].get(key, ())) for key in ("order", "choice")}),
            tuple(ShownText(each["text"], tuple(map(tuple, each["marks"])), each["holder"]) for each in data["shown"]),
            tuple(LineSource(**each) for each in data["sources"]),
            tuple(OtherPlace(**each | {"name": from_data(each["name"])}) for each in data["places"]),
            tuple(data["phrases"]),
            data["proposal"],
        )


@dataclass(frozen=True, slots=True)
class Corrections:
    """The teacher's word on how one pupil is read. The fields are the keys of a job's corrections.

    `place` has keys of `OtherPlace`, and `meanings` an expected answer for each of the pupil's phrases. `order` says
    which line of the input answers each question, from 0, and `choice` is a menu's question with its answer.
    `close` accepts answers that are a little off, and `endless` a project that answers and never ends.
    Once it is `settled`, the teacher is asked nothing more, and what was in doubt stays wrong.
    """

    place: tuple[str, ...] = ()
    meanings: Mapping[str, str] = field(default_factory=dict)
    order: tuple[int, ...] = ()
    choice: tuple[str, ...] = ()
    close: bool = False
    endless: bool = False
    settled: bool = False

    @staticmethod
    def of(given: Mapping[str, Any]) -> "Corrections":
        return Corrections(
            tuple(given.get("place", ())),
            given.get("meanings", {}),
            tuple(given.get("order", ())),
            tuple(given.get("choice", ())),
            bool(given.get("close")),
            bool(given.get("endless")),
            bool(given.get("settled")),
        )
