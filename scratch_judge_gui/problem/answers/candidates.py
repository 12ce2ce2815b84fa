"""The ways to read a pupil's answer. Each goes by where things stand, and holds for all points alike."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import chain, filterfalse, permutations, product

from scratch_judge_gui.engine import Slot
from scratch_judge_gui.engine.monitors import data_monitors
from scratch_judge_gui.problem.answers.answer_key import is_number
from scratch_judge_gui.problem.answers.data_flow import Origin
from scratch_judge_gui.problem.answers.evidence import Evidence, Picks
from scratch_judge_gui.problem.answers.findings import Finding, Sort
from scratch_judge_gui.problem.answers.objections import Objection, Objector
from scratch_judge_gui.problem.answers.observation import Holder

_MOST_WINDOWS = 6
_MOST_REORDERED = 4
_MOST_VARIABLES = 12
_MOST_SLOTS = 12


class Doubt(Enum):
    OTHER_VALUES = auto()
    ORDER = auto()
    LABEL = auto()
    HIDDEN = auto()
    NOT_A_RESULT = auto()
    SPEECH_DIFFERS = auto()
    SAVED_ITEMS = auto()
    LAST_ITEM = auto()


@dataclass(frozen=True, slots=True)
class Candidate:
    """One way to read the answer, in the variables or the list that are its `holders` and otherwise in speech.

    For each point, `got` has what it takes, with anything that contradicts that, and `wrong` the first wrong index.
    """

    got: Picks
    wrong: list[int | None]
    doubt: Doubt | None = None
    holders: tuple[Holder, ...] = ()

    @property
    def passes(self) -> int:
        return self.wrong.count(None)


class Search:
    """Lists the candidates for `expected`, among the findings that `fits` allows. The likeliest come first."""

    def __init__(
        self, evidence: Evidence, expected: list[list[str]], fits: Callable[[Finding], bool] = lambda finding: True
    ) -> None:
        self._evidence, self._expected, self._fits = evidence, expected, fits
        self._spoken = self._fitting(evidence.spoken)
        counts = {len(items) for items in expected}
        self._count = counts.pop() if len(counts) == 1 else None

    def candidates(self) -> Iterator[Candidate]:
        yield from self.in_speech()
        yield from filterfalse(self._is_belied, self._in_readouts())
        yield from self._by_sort()

    def in_speech(self) -> Iterator[Candidate]:
        for picks, doubt in selections(self._spoken, self._count):
            yield (candidate := self._spoken_candidate(picks, doubt))
            taken = [each for found in candidate.got for each in found]
            if self._count == 1 and len({each.slot for each in taken}) == 1 == max(len(each.text) for each in taken):
                yield self._judged(list(map(_as_one_if_letters, candidate.got, self._expected)), candidate.doubt)

    def in_slot(self, slot: tuple[str, int]) -> Candidate:
        """One piece of one block's speech, whatever else is said."""
        picks = [[finding for finding in found if finding.slot == slot] for found in self._spoken]
        return self._judged([found[-1:] for found in picks] if self._count == 1 else picks)

    def in_holders(self, holders: tuple[Holder, ...]) -> Candidate:
        """All that these variables or this list hold, whatever is said."""
        held = [self._fitting(self._evidence.held(holder)) for holder in holders]
        picks = [[each for found in point for each in found if each.leading] for point in zip(*held, strict=True)]
        if holders[0].kind == "list":
            picks = list(map(_as_one_if_letters, picks, self._expected))
        return replace(self._judged(picks), holders=holders)

    def _fitting(self, picks: Picks) -> Picks:
        return [[each for each in found if each.sort is not Sort.OWN_WORDS and self._fits(each)] for found in picks]

    def _judged(self, got: Picks, doubt: Doubt | None = None) -> Candidate:
        first_wrong = self._evidence.key.first_wrong
        wrong = [
            first_wrong(items, [each.text for each in found]) for items, found in zip(self._expected, got, strict=True)
        ]
        return Candidate(got, wrong, doubt)

    def _objectors(self, picks: Picks) -> list[Objector]:
        answering = {each.sentence.source for found in picks for each in found}
        series = self._count is None or any(len({each.slot for each in found}) < len(found) for found in picks)
        return [Objector(self._evidence, point, found, answering, series) for point, found in enumerate(picks)]

    def _spoken_candidate(self, picks: Picks, doubt: Doubt | None) -> Candidate:
        got, picks = [], list(map(_without_lone_repeats, picks))
        slots, labels = {each.slot for found in picks for each in found}, self._evidence.labels
        if slots & labels.mixed_up:
            doubt = Doubt.LABEL
        elif doubt is Doubt.ORDER and slots <= labels.true:
            doubt = None
        for taken, everything, objector in zip(picks, self._spoken, self._objectors(picks), strict=True):
            kept = set(taken)
            objections = {each: objector.to_speech(each) for each in everything if taken and each not in kept}
            if Objection.DOUBT in objections.values():
                doubt = doubt or Doubt.OTHER_VALUES
            if against := {each for each, objection in objections.items() if objection is Objection.CONTRADICTION}:
                taken = [each for each in everything if each in kept or each in against]
            got.append(taken)
        return self._judged(got, doubt)

    def _in_readouts(self) -> Iterator[Candidate]:
        evidence, flow = self._evidence, self._evidence.flow
        holders = [holder for holder in evidence.holders if flow.origin_of(holder) is not Origin.INPUT]
        holders.sort(key=lambda holder: (holder not in evidence.shown, holder.kind != "list"))
        for holder in holders:
            yield self._doubted(candidate := self.in_holders((holder,)))
            if holder.kind == "list" and isinstance(holder.place, Slot):
                results = [[each for each in found if each.origin is not Origin.INPUT] for found in candidate.got]
                if results != candidate.got:
                    yield self._doubted(replace(self._judged(results), holders=(holder,)))
                saved = len(flow.project.sprites[holder.place.sprite].lists[holder.place.index].items)
                new = [[each for each in found if each.sentence.number > saved] for found in candidate.got]
                yield replace(self._judged(new, Doubt.SAVED_ITEMS), holders=(holder,))
                if self._count == 1:
                    last = self._judged([found[-1:] for found in candidate.got], Doubt.LAST_ITEM)
                    yield replace(last, holders=(holder,))
        variables = [holder for holder in evidence.holders if holder.kind == "variable"]
        if self._count and 1 < self._count <= min(len(variables), _MOST_VARIABLES):
            yield self._doubted(self.in_holders(self._one_for_each(variables, self._count)))

    def _one_for_each(self, variables: list[Holder], count: int) -> tuple[Holder, ...]:
        evidence, chosen = self._evidence, list[Holder]()

        def fitness(holder: Holder, position: int) -> tuple[int, bool, Origin]:
            pairs = zip(self._expected, evidence.held(holder), strict=True)
            right = sum(evidence.key.is_same(items[position], found[-1].text) for items, found in pairs if found)
            return right, holder in evidence.shown, evidence.flow.origin_of(holder)

        for position in range(count):
            chosen.append(
                max((each for each in variables if each not in chosen), key=lambda each: fitness(each, position))
            )
        return tuple(chosen)

    def _doubted(self, candidate: Candidate) -> Candidate:
        """Adds why a teacher might not take these variables or this list for the answer."""
        evidence, flow, holders = self._evidence, self._evidence.flow, candidate.holders
        numbers = {flow.term_of(holder).number for holder in holders}
        own = frozenset().union(*(flow.ingredients(flow.term_of(holder), False) for holder in holders))
        later = [
            flow.term_of(each)
            for each in evidence.shown
            if each.kind == "variable" and flow.term_of(each).number not in own
        ]
        origins = {flow.origin_of(holder) for holder in holders}
        doubt = None
        if not evidence.shown.issuperset(holders):
            doubt = Doubt.HIDDEN
        elif Origin.COMPUTED not in origins or any(
            numbers & flow.ingredients(term, False) for term in later if holders[0].kind == "variable"
        ):
            doubt = Doubt.NOT_A_RESULT
        elif len(holders) > 1 and not self._are_in_order(candidate):
            doubt = Doubt.ORDER
        elif self._speech_differs(candidate.got):
            doubt = Doubt.SPEECH_DIFFERS
        return replace(candidate, doubt=doubt)

    def _is_belied(self, candidate: Candidate) -> bool:
        """Whether it is hidden, while the project says other results that are not even like it."""
        if candidate.doubt is not Doubt.HIDDEN or not any(
            each.sort is Sort.NUMBER for found in self._spoken for each in found
        ):
            return False
        said = (" ".join(each.text for each in sentences) for sentences in self._evidence.sentences)
        unsaid = sum(any(item not in text for item in items) for items, text in zip(self._expected, said, strict=True))
        return 2 * unsaid >= len(self._expected) and self._speech_differs(candidate.got)

    def _are_in_order(self, candidate: Candidate) -> bool:
        """Whether the variables come in the order in which they are first set, or stand on the stage."""
        evidence, holders = self._evidence, list(candidate.holders)
        if evidence.key.any_order or holders == sorted(holders, key=evidence.holders.index):
            return True
        # Inputs that were never swapped would look swapped if they were read from the bottom up.
        pairs = zip(candidate.got, evidence.readers, strict=True)
        if all(reader.is_input(each.text) for found, reader in pairs for each in found):
            return False
        monitors = {
            slot: monitor
            for monitor, slot, _ in data_monitors(evidence.flow.project)
            if monitor.opcode == "data_variable"
        }
        spots = [
            (monitors[holder.place].x, monitors[holder.place].y) for holder in holders if isinstance(holder.place, Slot)
        ]
        return len(set(spots)) == len(spots) and spots in (sorted(spots), sorted(spots, key=lambda spot: spot[::-1]))

    def _speech_differs(self, picks: Picks) -> bool:
        return any(
            objector.to_readout(each, is_last=each.sentence is sentences[-1])
            for objector, found, sentences in zip(
                self._objectors(picks), self._spoken, self._evidence.sentences, strict=True
            )
            for each in found
        )

    def _by_sort(self) -> Iterator[Candidate]:
        """Reads the numbers and the words apart, as when a mean is in a variable and the verdict is spoken."""
        patterns = {tuple(map(is_number, items)) for items in self._expected}
        if len(patterns) != 1 or len(set(pattern := patterns.pop())) != 2:
            return
        numbers, words = (
            best(
                Search(
                    self._evidence,
                    [[item for item in items if is_number(item) == wanted] for items in self._expected],
                    lambda finding, wanted=wanted: is_number(finding.text) == wanted,  # type: ignore[misc]
                ).candidates()
            )
            for wanted in (True, False)
        )
        got = []
        for found in zip(numbers.got, words.got, strict=True):
            rest = [list(each) for each in found]
            got.append([*(rest[not wanted].pop(0) for wanted in pattern if rest[not wanted]), *rest[0], *rest[1]])
        yield replace(self._judged(got, numbers.doubt or words.doubt), holders=numbers.holders + words.holders)


def best(candidates: Iterator[Candidate], may_doubt: bool = True) -> Candidate:
    """The first with the most passes. One that is in doubt wins only if it passes most points, and more than others."""
    sure: Candidate | None = None
    unsure: Candidate | None = None
    first = next(candidates)
    for candidate in chain([first], candidates):
        if candidate.doubt is None:
            if candidate.passes == len(candidate.wrong):
                return candidate
            if sure is None or _rank(candidate) > _rank(sure):
                sure = candidate
        elif may_doubt and is_convincing(candidate) and (unsure is None or candidate.passes > unsure.passes):
            unsure = candidate
    if sure is None:  # Every reading is in doubt, so none earns anything.
        got = [[] if wrong is None else found for found, wrong in zip(first.got, first.wrong, strict=True)]
        sure = Candidate(got, [wrong or 0 for wrong in first.wrong])
    return unsure if unsure is not None and unsure.passes > sure.passes else sure


def is_convincing(candidate: Candidate) -> bool:
    """Whether it is right too often for luck."""
    right = {
        tuple(each.text for each in found)
        for found, wrong in zip(candidate.got, candidate.wrong, strict=True)
        if wrong is None
    }
    if candidate.passes == len(candidate.wrong):
        return True
    return 3 * candidate.passes >= 2 * len(candidate.wrong) and len(right) > 1


def _rank(candidate: Candidate) -> tuple[bool, int, int]:
    """A repeated input that happens to be right does not outdo what the project worked out."""
    is_worked_out = any(each.origin is not Origin.INPUT for found in candidate.got for each in found)
    return is_worked_out or 2 * candidate.passes > len(candidate.wrong), candidate.passes, any(candidate.got)


def selections(spoken: Picks, count: int | None) -> Iterator[tuple[Picks, Doubt | None]]:
    """The parts of the speech that could be the answer, each once. `count` is how many every point expects."""
    seen: set[tuple[tuple[Finding, ...], ...]] = set()

    def is_new(picks: Picks) -> bool:
        known = len(seen)
        seen.add(tuple(map(tuple, picks)))
        return len(seen) > known

    streams = [picks for picks in _streams(spoken, count) if is_new(picks)]
    yield from ((picks, None) for picks in streams)
    for stream in streams if count else ():
        yield from ((window, None) for window in _windows(stream, count or 0) if is_new(window))
    for slot in list(dict.fromkeys(each.slot for found in spoken for each in found))[-_MOST_SLOTS:]:
        if is_new(picks := [[each for each in found if each.slot == slot] for found in spoken]):
            yield picks, None
    # Where the number of answers varies, what one block says on the way may be left out, such as a discriminant.
    for source in [] if count else list(dict.fromkeys(found[0].sentence.source for found in streams[0] if found)):
        if is_new(picks := [[each for each in found if each.sentence.source != source] for found in streams[0]]):
            yield picks, None
    for stream in streams if count and count <= _MOST_REORDERED else ():
        # Only labels can say which is which. Without them, another order is a wrong answer.
        if all(len({each.label for each in found if each.label}) == len(found) == count for found in stream):
            for order in permutations(range(len(stream[0]))):
                if is_new(picks := [[found[index] for index in order] for found in stream]):
                    yield picks, Doubt.ORDER


def _streams(spoken: Picks, count: int | None) -> Iterator[Picks]:
    by_origin: list[Callable[[Finding], bool]] = [
        lambda each: each.leading and each.origin is not Origin.INPUT,
        lambda each: each.leading,
        lambda each: each.leading and (each.origin is Origin.COMPUTED or each.sort is Sort.PHRASE),
        lambda each: True,
    ]
    by_moment: list[Callable[[Finding], bool]] = [
        lambda each: True,
        lambda each: not (each.sentence.early and each.sentence.constant and each.origin is Origin.TYPED),
        lambda each: not (each.sentence.constant and each.origin is Origin.TYPED),
        lambda each: not each.sentence.early,
    ]
    said = [[each for each in found if not each.sentence.asked] for found in spoken]
    for heard, at_moment, of_origin in product([said] if said == spoken else [said, spoken], by_moment, by_origin):
        picks = [[each for each in found if of_origin(each) and at_moment(each)] for found in heard]
        last = [_last_of_each_block(found) for found in picks]
        yield from (last, picks) if count else (picks, last)


def _windows(stream: Picks, count: int) -> Iterator[Picks]:
    """So many in a row, at the end, then ever earlier, and at the start."""
    for skipped in range(min(max(map(len, stream)) - count + 1, _MOST_WINDOWS)):
        yield [found[max(len(found) - count - skipped, 0) : max(len(found) - skipped, 0)] for found in stream]
    yield [found[:count] for found in stream]


def _without_lone_repeats(found: list[Finding]) -> list[Finding]:
    """The input is no answer by itself in a sentence that has a place for one, even if that place is empty."""
    answering = {each.sentence for each in found if each.leading}
    return [each for each in found if each.origin is not Origin.INPUT or each.sentence in answering]


def _last_of_each_block(found: list[Finding]) -> list[Finding]:
    last = {each.sentence.source: each.sentence for each in found}
    return [each for each in found if last[each.sentence.source] is each.sentence]


def _as_one_if_letters(found: list[Finding], expected: list[str]) -> list[Finding]:
    """Single characters in a row may stand for one word or number, as when Scratch says a list."""
    are_letters = len(found) > 1 and all(len(each.sentence.text.strip()) == 1 for each in found)
    if are_letters and len(expected) == 1 and " " not in expected[0]:
        return [replace(found[0], text="".join(each.text for each in found))]
    return found
