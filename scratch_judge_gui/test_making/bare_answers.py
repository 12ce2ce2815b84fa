"""Finds the bare answers in what the solution shows, for a problem whose answers are read as a teacher would."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, takewhile

from scratch_judge_gui.problem.answers.answer_key import AnswerKey, is_number
from scratch_judge_gui.problem.answers.data_flow import DataFlow, Origin
from scratch_judge_gui.problem.answers.evidence import Evidence, Picks
from scratch_judge_gui.problem.answers.findings import Finding, Sort
from scratch_judge_gui.problem.answers.observation import Observation, Spoken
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
    for answers in _readings(Evidence(flow, key, inputs, runs, {}), bool(known), has_words):
        flat = ([answer for line in lines for answer in line] for lines in answers)
        wrong = [key.first_wrong(items, got) for items, got in zip(key.items[: len(known)], flat, strict=False)]
        if any(answers) and all(index is None for index in wrong):
            return ["\n".join(" ".join(map(_without_noise, line)) for line in lines) for lines in answers]
    return None if known else [""] * len(runs)


def _without_noise(answer: str) -> str:
    """2.89 for 2.8899999999999997, which a teacher's reading takes for the same."""
    if is_number(answer) and len(answer.partition(".")[2]) > 12 and "e" not in answer.lower():
        short = f"{float(answer):.14g}"
        return short if len(short.partition(".")[2]) < 8 and "e" not in short else answer
    return answer


def _readings(evidence: Evidence, can_check: bool, has_words: bool) -> Iterator[_Answers]:
    """The likeliest first. Some are only worth a try where there are known answers that `can_check` them."""
    last_said = [[[each.text.strip()] for each in sentences[-1:]] for sentences in evidence.sentences]
    if has_words and all(texts := _worked_out_texts(evidence)):
        yield texts
    # Such as "Hello" and a name. Where the answers are a few fixed words, a sentence may match them by chance.
    if can_check and has_words and len(evidence.key.texts) > 1:
        yield last_said
    late = [[each for each in found if not each.sentence.early] for found in evidence.spoken]
    repeated = _answering_again(evidence.flow, late)
    results_too = [
        [
            each
            for each in found
            if not each.sentence.early or each.origin is Origin.COMPUTED or each.sentence.source in repeated
        ]
        for found in evidence.spoken
    ]
    for spoken in (results_too, late, evidence.spoken):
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
    yield last_said


def _answering_again(flow: DataFlow, late: Picks) -> set[str]:
    """The blocks that may answer each of several inputs in turn: those for the last, and their other branches."""
    last = {each.sentence.source for found in late for each in found}
    guards = {guard for speech in flow.speeches if speech.block.id in last for guard in speech.context.guards}
    return last | {speech.block.id for speech in flow.speeches if not guards.isdisjoint(speech.context.guards)}


def _worked_out_texts(evidence: Evidence) -> _Answers:
    """The whole of each value that is worked out and said, since the digits in a text are no numbers."""
    flow = evidence.flow

    def values(spoken: Spoken) -> list[str]:
        return [
            text.strip()
            for text, term in zip(spoken.pieces, flow.speeches[spoken.block].pieces, strict=False)
            if flow.origin(term) >= Origin.COUNTER
            and not (term.holder and flow.templates(term.holder))
            and text.strip()
        ]

    return [
        [line for spoken in run.speeches if spoken.answered == run.answered and (line := values(spoken))]
        for run in evidence.runs
    ]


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
