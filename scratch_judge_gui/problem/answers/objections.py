"""Whether a teacher would pass over the rest of what a project shows, when one part is taken as its answer."""

from collections.abc import Set
from enum import IntEnum
from functools import cached_property
from itertools import groupby

from scratch_judge_gui.problem.answers.data_flow import Origin
from scratch_judge_gui.problem.answers.evidence import Evidence
from scratch_judge_gui.problem.answers.findings import Finding, Sentence, Sort


class Objection(IntEnum):
    NONE = 0
    DOUBT = 1  # It may be another result or a second try, and only the teacher can tell.
    CONTRADICTION = 2


class Objector:
    """Weighs what is passed over in one run, where `taken` is the answer.

    `answering` are the blocks whose words are the answer in any of the runs, and so cannot be mere talk in this one.
    In a `series` the answer is a row of like items, so one more of their kind is one too many.
    """

    def __init__(self, evidence: Evidence, point: int, taken: list[Finding], answering: Set[str], series: bool) -> None:
        self._evidence, self._taken, self._answering, self._series = evidence, taken, answering, series
        self._spoken, self._is_input = evidence.spoken[point], evidence.readers[point].is_input
        self._slots = {finding.slot: finding for finding in taken}
        self._sentences = {finding.sentence: finding for finding in taken}
        self._labels = {finding.label for finding in self._slots.values()}
        self._is_well_named = self._slots.keys() <= evidence.labels.true
        self._are_late = not any(finding.sentence.early for finding in taken)
        self._texts = {finding.text for finding in taken}
        self._are_phrases = all(finding.sort is Sort.PHRASE for finding in taken)
        self._are_computed = all(finding.origin is Origin.COMPUTED for finding in taken)

    def to_speech(self, other: Finding) -> Objection:
        """When the answer is spoken too."""
        if self._is_aside(other) or other in self._countdown:
            return Objection.NONE
        if other.sort is Sort.PHRASE:
            is_talk = other.sentence.constant and other.sentence.source not in self._answering
            return Objection.NONE if is_talk else Objection.CONTRADICTION
        if (beside := self._sentences.get(other.sentence)) is not None:
            if (objection := self._to_neighbour(other, beside)) is not None:
                return objection
        elif not other.leading:
            return Objection.NONE
        is_before = (other.sentence.number, other.span) < (self._taken[0].sentence.number, self._taken[0].span)
        if other.slot in self._slots:
            last = self._slots[other.slot].sentence
            has_grown = len(self._sentences) < len(self._taken) and other.sentence.text.strip() in last.text
            is_running = is_before and beside is None and (has_grown or not self._series)
            return Objection.NONE if is_running else Objection.CONTRADICTION
        if self._is_count(other):
            return Objection.NONE
        if other.label in self._labels:
            return self._to_lookalike(other, is_before)
        return Objection.NONE if self._is_harmless(other, is_before) else Objection.DOUBT

    def to_readout(self, other: Finding, is_last: bool) -> Objection:
        """When the answer is in a variable or a list, which speech outweighs. `is_last` holds for the last speech."""
        if self._stands_for_another(other):
            return Objection.DOUBT
        if self._is_aside(other) or not other.leading or self._is_count(other):
            return Objection.NONE
        if other.sort is Sort.PHRASE:
            return Objection.NONE if other.sentence.constant else Objection.DOUBT
        if other.origin is not Origin.COMPUTED:
            return Objection.DOUBT if is_last else Objection.NONE
        return Objection.NONE if self._is_itself(other) and _is_whole_list(other) else Objection.DOUBT

    def _is_aside(self, other: Finding) -> bool:
        """Whether it is talk, or about a part of the input, or the same answer once more."""
        is_repeat = other.text in self._texts and (
            not self._series or (_is_whole_list(other) and other.slot not in self._slots)
        )
        is_talk = other.sort is Sort.OWN_WORDS or (other.sort is Sort.OTHER_TEXT and self._are_phrases)
        is_prompt = other.sentence.asked and other.sentence.source not in self._answering
        return is_talk or is_prompt or (other.sentence.early and self._are_late) or is_repeat

    def _stands_for_another(self, other: Finding) -> bool:
        """Whether one of several answers is said again under a second name, while another is never said."""
        if self._series or other.origin is not Origin.COMPUTED or not other.label:
            return False
        has_two_names = any(each.term == other.term and each.label not in ((), other.label) for each in self._spoken)
        return has_two_names and not self._texts <= {each.text for each in self._spoken}

    @cached_property
    def _countdown(self) -> list[Finding]:
        """The "3", "2", "1" that every run says before an answer that is worked out."""
        if self._series or not self._are_computed:
            return []
        first = self._taken[0].sentence.number
        before = [each for each in self._spoken if each.sentence.number < first and each.sort is Sort.NUMBER]
        typed = [each for each in before if each.origin is Origin.TYPED and each.sentence.constant]
        counts_down = len(typed) > 1 and [each.text for each in typed] == list(map(str, range(len(typed), 0, -1)))
        return typed if counts_down else []

    def _to_neighbour(self, other: Finding, answer: Finding) -> Objection | None:
        """It stands in the answer's own sentence. None if that settles nothing."""
        if other.origin is Origin.INPUT and not self._series:
            if not (self._is_well_named or self._is_put_forward(answer, other)):
                return Objection.DOUBT
            if answer.origin is Origin.INPUT and not other.bare:
                return Objection.NONE
        is_label = other.origin is Origin.TYPED and not other.bare and other.span < answer.span
        if is_label or other.working or (not other.bare and not other.leading and answer.leading):
            return Objection.NONE
        # The 1 in "The factorial of 1 is 0" is no answer.
        return Objection.CONTRADICTION if answer.origin is Origin.INPUT and other.origin > Origin.INPUT else None

    def _is_put_forward(self, answer: Finding, echo: Finding) -> bool:
        """Whether their sentence is about the answer, and not about the repeated input beside it."""
        values, wording = self._values[answer.sentence], answer.wording.rstrip(".!。")
        if answer.origin is Origin.INPUT:
            # "3 beats 9" is about 3. In "Of 3 and 9, I take 9" the answer is said once more.
            is_subject = answer is values[0] and wording.startswith("…")
            return is_subject or (answer is values[-1] and any(each.term == answer.term for each in values[:-1]))
        # "The factorial of 120 is 5" is about 5.
        follows_is = bool(echo.label) and all(map(self._evidence.key.languages.is_filler, echo.label))
        return not (follows_is and echo is values[-1] and wording.endswith("…") and not wording.startswith("…"))

    def _is_harmless(self, other: Finding, is_before: bool) -> bool:
        """Whether a value in words of its own is plainly something other than a second answer."""
        if other.origin is Origin.TYPED:
            is_countdown = is_before and other.sentence.constant and all(self._labels)
            return self._are_computed and (is_countdown or not other.bare)
        if other.slot in self._evidence.labels.true and (self._series or all(self._labels)):
            return True  # Another result under its own name, as the perimeter beside the area.
        is_echo = any(each.origin is Origin.INPUT for each in self._slots.values())
        if is_echo and other.origin is Origin.INPUT and not (other.sentence.constant or self._is_well_named):
            return False  # It picks out another of its inputs as well.
        if not is_before and self._is_itself(other):
            return False  # It has changed since it was right.
        if is_before and _is_whole_list(other) and other.sentence in self._sentences and not (self._series or is_echo):
            return True  # As in "The sum of 1 3 5 is 9".
        is_listed_input = any(each.kind == "list" for each in other.term.reads) and self._is_input(other.text)
        if other.origin < Origin.COMPUTED or (is_listed_input and (is_before or other.sentence in self._sentences)):
            return bool(other.label) or is_before
        # Working leads up to the answer. What is worked out after it may be the project's last word.
        is_reason = self._are_phrases and bool(other.label) and other.sentence.source not in self._answering
        return is_before and not is_echo and (is_reason or self._is_ingredient(other))

    @cached_property
    def _values(self) -> dict[Sentence, list[Finding]]:
        return {sentence: list(found) for sentence, found in groupby(self._spoken, lambda each: each.sentence)}

    def _is_count(self, other: Finding) -> bool:
        """Whether it tells how many items the answer has, in words of its own."""
        has_own_words = bool(other.label) and other.label not in self._labels
        return self._series and has_own_words and other.text == str(len(self._taken))

    def _to_lookalike(self, other: Finding, is_before: bool) -> Objection:
        """It is put in the same words as the answer, so it is a second answer unless it plainly leads up to it."""
        if not is_before or other.sentence in self._sentences:
            return Objection.CONTRADICTION
        if other.origin is Origin.INPUT and not other.label and self._are_computed:
            return Objection.DOUBT if self._series else Objection.NONE
        if self._series or not self._is_ingredient(other):
            return Objection.CONTRADICTION
        return Objection.NONE if self._is_itself(other) else Objection.DOUBT

    def _is_itself(self, other: Finding) -> bool:
        """Whether it comes from the same variable or expression as the answer, at another moment."""
        return any(other.term.number == each.term.number for each in self._slots.values())

    def _is_ingredient(self, other: Finding) -> bool:
        return any(other.term.number in self._evidence.flow.ingredients(each.term) for each in self._slots.values())


def _is_whole_list(finding: Finding) -> bool:
    return finding.term.holder is not None and finding.term.holder.kind == "list"
