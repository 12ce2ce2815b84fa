"""Settles how one pupil is read, from all of their runs together, and what the teacher must be asked."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, replace

from scratch_judge_gui.problem.answers.answer_key import AnswerKey, is_number
from scratch_judge_gui.problem.answers.candidates import Candidate, Doubt, Search, best, is_convincing, selections
from scratch_judge_gui.problem.answers.data_flow import DataFlow, Origin
from scratch_judge_gui.problem.answers.evidence import SPEECH_PLACE, Evidence, Picks, place_of, slot_place
from scratch_judge_gui.problem.answers.findings import Sort
from scratch_judge_gui.problem.answers.language import SHORTEST_STEM, words_of
from scratch_judge_gui.problem.answers.observation import Observation
from scratch_judge_gui.problem.answers.reading import Corrections


@dataclass(frozen=True, slots=True)
class Choice:
    """`sure` is the reading that gives the marks. `hoped` is a better one that only the teacher can allow.

    It may need the pupil's own words to have these `meanings`, or answers that are `close` to count.
    """

    evidence: Evidence
    sure: Candidate
    hoped: Candidate | None = None
    meanings: Mapping[str, str] | None = None
    close: bool = False

    @property
    def likeliest(self) -> Candidate:
        return self.hoped or self.sure


def choose(
    flow: DataFlow, key: AnswerKey, inputs: Sequence[list[str]], runs: Sequence[Observation], corrections: Corrections
) -> Choice:
    evidence = Evidence(flow, key, inputs, runs, corrections.meanings)
    likeliest = best(_candidates(evidence, corrections.place))
    if likeliest.doubt is None and likeliest.passes == len(runs):
        return Choice(evidence, likeliest)
    choice = Choice(evidence, likeliest)
    if likeliest.doubt is not None:
        sure = best(_candidates(evidence, corrections.place), may_doubt=False)
        # Where what is said is mostly right, that is the pupil's answer, whatever some variable holds.
        is_overruled = likeliest.doubt is Doubt.SPEECH_DIFFERS and is_convincing(sure)
        choice = Choice(evidence, sure, None if is_overruled else likeliest)
    for meanings in sorted(_pairings(evidence), key=_likeness, reverse=True):
        understood = Evidence(flow, key, inputs, runs, {**corrections.meanings, **meanings})
        hoped = best(_candidates(understood, corrections.place))
        if is_convincing(hoped) and hoped.passes > choice.likeliest.passes:
            choice = replace(choice, hoped=hoped, meanings=meanings)
    if not corrections.close and choice.likeliest.passes < len(runs):
        lenient = copy(evidence)
        lenient.key = key.accepting_close()
        hoped = best(_candidates(lenient, corrections.place))
        if is_convincing(hoped) and hoped.passes > max(likeliest.passes, choice.likeliest.passes):
            choice = Choice(evidence, choice.sure, hoped, close=True)
    return Choice(evidence, choice.sure) if corrections.settled else choice


def places_of(flow: DataFlow, candidate: Candidate) -> tuple[str, ...]:
    """The correction "place" that leads to this candidate."""
    return tuple(place_of(flow, holder) for holder in candidate.holders) or (SPEECH_PLACE,)


def _candidates(evidence: Evidence, places: tuple[str, ...]) -> Iterator[Candidate]:
    """All, or those at the places that the teacher has pointed at, if this hand-in still has them."""
    flow, search = evidence.flow, Search(evidence, evidence.key.items)
    holders = {place_of(flow, holder): holder for holder in evidence.holders}
    slots = {slot_place(finding): finding.slot for found in evidence.spoken for finding in found}
    if places and places[0] in slots:
        yield search.in_slot(slots[places[0]])
    elif places and all(place in holders or place == SPEECH_PLACE for place in places):
        if SPEECH_PLACE not in places:
            yield search.in_holders(tuple(holders[place] for place in places))
        yield from (replace(each, doubt=None) for each in search.candidates() if places_of(flow, each) == places)
    else:
        yield from search.candidates()


def _pairings(evidence: Evidence) -> Iterator[dict[str, str]]:
    """Meanings under which the pupil's own words pair off with the expected answers.

    A program that says the opposite of the truth pairs off just as well, so they are never more than a question.
    """
    items = evidence.key.items
    counts = {len(each) for each in items}
    answers = Counter(item for point in items for item in point)
    # A value that is worked out pairs off with anything, unless the answers come again.
    takes_values = not evidence.key.has_numbers and 2 * len(answers) <= answers.total()
    shown = [evidence.held(holder) for holder in evidence.holders if holder in evidence.shown]
    tried: list[dict[str, str]] = []
    for everything in (evidence.spoken, *shown, evidence.looks):
        for picks, doubt in selections(everything, next(iter(counts)) if len(counts) == 1 else None):
            if doubt is None and (meanings := _pairing(evidence.key, picks, takes_values)) and meanings not in tried:
                tried.append(meanings)
                yield meanings


def _likeness(meanings: Mapping[str, str]) -> int:
    """Where several sentences would do, the teacher is asked about the verdict and not about a closing remark."""
    stems = (({word.bare[:SHORTEST_STEM] for word in words_of(text)} for text in pair) for pair in meanings.items())
    return sum(not said.isdisjoint(expected) for said, expected in stems)


def _pairing(key: AnswerKey, picks: Picks, takes_values: bool) -> dict[str, str]:
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    taken = [finding for found in picks for finding in found]
    understood = {finding.text for finding in taken if finding.sort is Sort.PHRASE}
    # Sentences that are all read as one answer may differ by a negation that the judge does not know.
    is_misread = len(understood) == 1 and all(finding.sort is Sort.PHRASE for finding in taken)
    for expected, found in zip(key.items, picks, strict=True):
        for item, finding in zip(expected, found, strict=True) if len(expected) == len(found) else ():
            is_value = finding.origin is Origin.COMPUTED and finding.text == finding.sentence.text.strip()
            if finding.sort is Sort.OWN_WORDS or (takes_values and is_value and not key.text_like(finding.text)):
                votes[finding.text][item] += 1
            elif is_misread:
                votes[finding.wording][item] += 1
    meanings = {phrase: counts.most_common(1)[0][0] for phrase, counts in votes.items()}
    if is_misread:
        is_clear = all(len(counts) == 1 for counts in votes.values())
        meanings = {phrase: answer for phrase, answer in meanings.items() if is_clear and answer not in understood}
    is_one_to_one = len(set(meanings.values()) - understood) == len(meanings)
    # Words that stand for a number are a message about the input, more often than they are that number.
    # "There are none" is the exception.
    is_message = len(meanings) == 1 and all(is_number(answer) and answer != "0" for answer in meanings.values())
    return meanings if is_one_to_one and not is_message else {}
