"""Finds the bare answers in what the solution shows, for a problem whose answers are read as a teacher would."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, takewhile

from scratch_judge_gui.problem.answers.answer_key import AnswerKey, is_number
from scratch_judge_gui.problem.answers.candidates import Evidence, Picks
from scratch_judge_gui.problem.answers.data_flow import DataFlow, Origin
from scratch_judge_gui.problem.answers.findings import Finding, Sort
from scratch_judge_gui.problem.answers.observation import Observation
from scratch_judge_gui.problem.settings.model import CheckSettings

# For each run, the answers on each line.
_Answers = list[list[list[str]]]


def bare_answers(
    flow: DataFlow, check: CheckSettings, inputs: list[list[str]], known: list[list[str]], runs: Sequence[Observation]
) -> list[str] | None:
    """One text for each run. The first runs have `known` answers, and None means that no reading gives those."""
    has_words = any(not is_number(word) for lines in inputs for line in lines for word in line.split()[:1])
    stand_in = [[] if has_words else ["0"]]
    key = AnswerKey(inputs[: len(known)] or [[]], known or stand_in, check, flow.typed_sentences())
    for answers in _readings(Evidence(flow, key, inputs, runs, {})):
        flat = ([answer for line in lines for answer in line] for lines in answers)
        wrong = [key.first_wrong(items, got) for items, got in zip(key.items[: len(known)], flat, strict=False)]
        if any(answers) and all(index is None for index in wrong):
            return ["\n".join(map(" ".join, lines)) for lines in answers]
    return None if known else [""] * len(runs)


def _readings(evidence: Evidence) -> Iterator[_Answers]:
    """The likeliest first."""
    late = [[each for each in found if not each.sentence.early] for found in evidence.spoken]
    for spoken in (late, evidence.spoken):
        for takes_words in (True, False):
            yield (answers := _sentence_by_sentence(spoken, takes_words))
            yield [lines[-1:] for lines in answers]
            yield [[line[-1:] for line in lines[-1:]] for lines in answers]
    worked_out = [each for each in evidence.holders if evidence.flow.origin_of(each) is Origin.COMPUTED]
    shown = [each for each in evidence.holders if each in evidence.shown]
    results = [each for each in shown if each in worked_out]
    lists = [each for each in evidence.holders if each.kind == "list"]
    singles = [*(each for each in results if each in lists), *results[::-1], *shown[::-1], *lists[::-1], *worked_out]
    for holders in (*([each] for each in singles), results, shown):
        held = [_sentence_by_sentence(evidence.held(holder), False) for holder in holders]
        yield [[line for lines in run for line in lines] for run in zip(*held, strict=True)]
    yield [[[each.text.strip()] for each in sentences[-1:]] for sentences in evidence.sentences]


def _sentence_by_sentence(picks: Picks, takes_words: bool) -> _Answers:
    """With `takes_words`, the answer in "7 is odd" is "odd", unless other values are said in the same words."""
    said_in: dict[str, set[int]] = defaultdict(set)
    for found in picks:
        for each in found:
            if each.sort is Sort.OWN_WORDS:
                said_in[each.wording].add(each.term.number)
    phrases = _phrases([*said_in, *{each.wording for found in picks for each in found if each.sort is Sort.PHRASE}])

    def answers(findings: list[Finding]) -> list[str]:
        values = [each.text for each in findings if each.leading and each.sort is not Sort.OWN_WORDS]
        own = next((each.wording for each in findings if each.sort is Sort.OWN_WORDS), None)
        if own and (not values or (takes_words and len(phrases) > 1 and len(said_in[own]) == 1)):
            return [phrases[own]]
        return values

    return [
        [line for _, findings in groupby(found, lambda each: each.sentence) if (line := answers(list(findings)))]
        for found in picks
    ]


def _phrases(wordings: list[str]) -> dict[str, str]:
    """Each wording without its gaps, its full stop, and the words with which they all begin."""
    words = {wording: wording.replace("…", " ").strip(" .!。").split() for wording in wordings}
    columns = zip(*words.values(), strict=False) if len(words) > 1 else ()
    shared = len(list(takewhile(lambda column: len(set(column)) == 1, columns)))
    return {wording: " ".join(each[shared:] or each) for wording, each in words.items()}
