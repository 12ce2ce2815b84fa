"""Tells how a pupil was read, and what is in doubt, in sentences for the teacher."""

from collections.abc import Iterator
from itertools import accumulate

from scratch_judge_gui.engine import Slot
from scratch_judge_gui.messages import Message, joined, sentences
from scratch_judge_gui.problem.answers.answer_key import is_number
from scratch_judge_gui.problem.answers.candidates import Candidate, Doubt
from scratch_judge_gui.problem.answers.choosing import Choice
from scratch_judge_gui.problem.answers.data_flow import DataFlow, Origin
from scratch_judge_gui.problem.answers.evidence import SPEECH_PLACE, Evidence, name_of, place_of, slot_place
from scratch_judge_gui.problem.answers.findings import Finding, Sort
from scratch_judge_gui.problem.answers.observation import Holder
from scratch_judge_gui.problem.answers.observing import STOCK_NAME
from scratch_judge_gui.problem.answers.reading import Corrections, LineSource, OtherPlace, ShownText
from scratch_judge_gui.problem.compare.difference import Difference, quote
from scratch_judge_gui.problem.io.plan import Handling

_MOST_SHOWN = 30
_LONGEST_SHOWN = 400
_MOST_PLACES = 20
_DOUBTS_OF_A_PLACE = {
    Doubt.HIDDEN: Message("review.hidden", "But the stage does not show it. Does it count?"),
    Doubt.NOT_A_RESULT: Message("review.not-a-result", "But it looks like a step on the way. Does it count?"),
    Doubt.SPEECH_DIFFERS: Message("review.speech-differs", "But the project says something else. Does it count?"),
    Doubt.SAVED_ITEMS: Message(
        "review.saved-items", "But it comes after items that were saved in the list and never deleted. Does it count?"
    ),
    Doubt.LAST_ITEM: Message("review.last-item", "But other items come before it. Does it count?"),
}


def description(flow: DataFlow, candidate: Candidate, handling: Handling, corrections: Corrections) -> Message:
    taken = [finding for found in candidate.got for finding in found]
    spoken = [
        each for each in taken if each.sentence.source not in {place_of(flow, holder) for holder in candidate.holders}
    ]
    parts: list[str] = []
    if candidate.holders:
        parts.append(_read_from(flow, candidate.holders))
    if spoken and candidate.holders:
        parts.append(Message("reading.rest-spoken", "The rest of it is what the project says."))
    elif not candidate.holders and all(each.text == each.sentence.text.strip() for each in spoken):
        parts.append(Message("reading.spoken", "The answer is what the project says."))
    elif not candidate.holders:
        parts.append(Message("reading.in-sentence", "The answer is read from within what the project says."))
    parts += (
        Message("reading.meaning", "{phrase} is taken to mean {answer}.", phrase=quote(phrase), answer=quote(answer))
        for phrase, answer in corrections.meanings.items()
    )
    if corrections.close:
        parts.append(Message("reading.close", "Answers that are close to the expected ones are accepted."))
    return sentences(*parts, *_handling(handling))


def question_about(choice: Choice, point: int) -> Message:
    """Why the teacher should look at this point, ending in a question to which yes gives the mark."""
    evidence, hoped = choice.evidence, choice.likeliest
    answer = quote(" ".join(each.text for each in hoped.got[point]))
    if choice.meanings:
        if choice.meanings.keys() & {each.wording for found in evidence.looks for each in found}:
            opening = Message("review.looks", "The project answers with a costume or a backdrop.")
        else:
            opening = Message("review.own-words", "The project answers in its own words.")
        pairs = (
            Message("review.pair", "{phrase} seems to mean {answer}.", phrase=quote(phrase), answer=quote(meaning))
            for phrase, meaning in choice.meanings.items()
        )
        return sentences(opening, *pairs, Message("review.is-so", "Is that so?"))
    if choice.close:
        return Message(
            "review.close",
            "The project gives {answer} where {expected} is expected. Is that close enough?",
            answer=answer,
            expected=quote(" ".join(evidence.key.items[point])),
        )
    if hoped.doubt is Doubt.OTHER_VALUES:
        return Message(
            "review.other-values",
            "The project says {answer}, which is right, and other values too. Is that its answer?",
            answer=answer,
        )
    if hoped.doubt is Doubt.LABEL:
        return Message(
            "review.label",
            "The project says {answer}, which is right, but seems to call it by the wrong name. Does it count?",
            answer=answer,
        )
    if hoped.doubt is Doubt.ORDER:
        return Message(
            "review.order", "The project shows the right values in another order. Does it name each of them rightly?"
        )
    assert hoped.doubt is not None
    names = _names(evidence.flow, hoped.holders)
    if _has_list(hoped.holders):
        place = Message("review.in-list", "The right answer is in the list {names}.", names=names)
    else:
        place = Message.counted(
            "review.in-variables",
            "The right answer is in the variable {names}.",
            "The right answer is in the variables {names}.",
            len(hoped.holders),
            names=names,
        )
    return sentences(place, _DOUBTS_OF_A_PLACE[hoped.doubt])


def question_about_choice(question: str, answer: str) -> Message:
    return Message(
        "review.choice",
        "The project is right if {answer} is typed when it asks {question}. Is that the choice for this task?",
        question=quote(question),
        answer=quote(answer),
    )


def question_about_order(order: tuple[int, ...]) -> Message:
    return Message(
        "review.input-order",
        "The project is right if it gets the lines of the input in the order {order}. Does it ask in that order?",
        order=_numbered(order),
    )


QUESTION_ABOUT_END = Message("review.endless", "The project gives the right answer, but never ends. Does it count?")


def as_lines(
    evidence: Evidence, candidate: Candidate, point: int
) -> tuple[list[str], list[LineSource], Difference | None]:
    """What was read, in lines like the expected ones, with where each came from and the first that is wrong."""
    key, got, wrong = evidence.key, candidate.got[point], candidate.wrong[point]
    widths = key.widths[point]
    widths = widths + [widths[-1] if widths else 1] * len(got)
    starts = [start for start in accumulate(widths, initial=0) if start < len(got)]
    rows = [got[start : start + width] for start, width in zip(starts, widths, strict=False)]
    lines = [" ".join(each.text for each in row) for row in rows]
    blamed = [got[wrong] if wrong is not None and wrong < len(got) and got[wrong] in row else row[0] for row in rows]
    sources = [_source(evidence, finding) for finding in blamed]
    if wrong is None:
        return lines, sources, None
    index = sum(start <= wrong for start in accumulate(widths))
    expected = key.lines[point][index] if index < len(key.lines[point]) else None
    # Where words are expected, a number by itself is only the part of the sentence that was understood.
    if expected and index < len(rows) and is_number(lines[index]) and not is_number(key.items[point][wrong]):
        lines[index] = rows[index][0].sentence.text.strip()
    said = lines[index] if index < len(lines) else None
    words = ""
    if key.any_order and wrong < len(got):
        words = Message(
            "difference.unexpected",
            "{got} is not among the expected answers, or comes too often",
            got=quote(said or ""),
        )
    elif key.any_order:
        words = Message.counted(
            "difference.too-few",
            "expected {count} answer, got {got}",
            "expected {count} answers, got {got}",
            len(key.items[point]),
            got=len(got),
        )
    elif not got and (shown := shown_texts(evidence, candidate, point)):
        words = Message(
            "difference.no-answer",
            "expected {expected}, but found no answer in {said}",
            expected=quote(expected or ""),
            said=quote(shown[-1].text),
        )
    return lines, sources, Difference(index + 1, expected, said, words)


def shown_texts(evidence: Evidence, candidate: Candidate, point: int) -> tuple[ShownText, ...]:
    """The last of what was said, and then the variables or the list that were read."""
    marks: dict[tuple[str, int], list[tuple[int, int]]] = {}
    for finding in candidate.got[point]:
        marks.setdefault((finding.sentence.source, finding.sentence.number), []).append(finding.span)

    def marked(text: str, source: str, number: int, holder: str = "") -> ShownText:
        spans = [span for span in marks.get((source, number), ()) if span[0] < _LONGEST_SHOWN]
        return ShownText(
            text[:_LONGEST_SHOWN], tuple((start, min(end, _LONGEST_SHOWN)) for start, end in spans), holder
        )

    flow = evidence.flow
    shown = [marked(each.text, each.source, each.number) for each in evidence.sentences[point][-_MOST_SHOWN:]]
    for holder in candidate.holders:
        texts = evidence.texts_in(holder, evidence.runs[point])[:_MOST_SHOWN]
        shown += (marked(text, place_of(flow, holder), n, name_of(flow, holder)) for n, text in enumerate(texts, 1))
    return tuple(shown)


def other_places(evidence: Evidence, point: int) -> tuple[OtherPlace, ...]:
    flow, places = evidence.flow, []
    if spoken := evidence.sentences[point]:
        places.append(OtherPlace(SPEECH_PLACE, Message("place.speech", "what the project says"), spoken[-1].text))
    slots = {
        slot_place(each): each
        for each in evidence.spoken[point]
        if each.origin is not Origin.TYPED and each.sort is not Sort.OWN_WORDS
    }
    for key, finding in slots.items() if len(slots) > 1 else ():
        text, (start, end) = finding.sentence.text, finding.span
        name = Message(
            "place.in-sentence", "the gap in {sentence}", sentence=quote(f"{text[:start][-40:]}___{text[end:]}")
        )
        places.append(OtherPlace(key, name, finding.text))
    for holder in sorted(evidence.holders, key=lambda holder: holder not in evidence.shown):
        value = " ".join(evidence.texts_in(holder, evidence.runs[point])[:_MOST_SHOWN])
        places.append(OtherPlace(place_of(flow, holder), _place_name(flow, holder), value))
    return tuple(place._replace(value=place.value[:_LONGEST_SHOWN]) for place in places[:_MOST_PLACES])


def own_phrases(evidence: Evidence, point: int) -> tuple[str, ...]:
    shown = (evidence.held(holder)[point] for holder in evidence.holders if holder in evidence.shown)
    findings = (finding for found in (evidence.spoken[point], *shown, evidence.looks[point]) for finding in found)
    return tuple(dict.fromkeys(each.wording for each in findings if each.sort in (Sort.OWN_WORDS, Sort.PHRASE)))[
        :_MOST_PLACES
    ]


def _source(evidence: Evidence, finding: Finding) -> LineSource:
    sentence = finding.sentence
    for holder in evidence.holders:
        if isinstance(holder.place, Slot) and place_of(evidence.flow, holder) == sentence.source:
            return LineSource(holder.kind, sentence.number, *holder.place)
    return LineSource("speech", sentence.number)


def _names(flow: DataFlow, holders: tuple[Holder, ...]) -> Message:
    return joined((quote(name_of(flow, holder)) for holder in holders), ", ")


def _has_list(holders: tuple[Holder, ...]) -> bool:
    return any(holder.kind == "list" for holder in holders)


def _read_from(flow: DataFlow, holders: tuple[Holder, ...]) -> Message:
    names = _names(flow, holders)
    if _has_list(holders):
        return Message("reading.list", "The answer is read from the list {names}.", names=names)
    return Message.counted(
        "reading.variables",
        "The answer is read from the variable {names}.",
        "The answer is read from the variables {names}.",
        len(holders),
        names=names,
    )


def _place_name(flow: DataFlow, holder: Holder) -> Message:
    name = quote(name_of(flow, holder))
    if holder.kind == "list":
        return Message("place.list", "the list {name}", name=name)
    return Message("place.variable", "the variable {name}", name=name)


def _handling(handling: Handling) -> Iterator[Message]:
    by, _, name = handling.then.partition(":")
    if by == "key":
        yield Message("reading.then-key", 'After the green flag, the key "{name}" is pressed.', name=name)
    elif by:
        yield Message("reading.then-click", 'After the green flag, "{name}" is clicked.', name=name)
    if handling.stock_answers:
        yield Message(
            "reading.stock",
            'A question that is no part of the task gets a stock answer, such as "{name}".',
            name=STOCK_NAME,
        )
    if handling.choice:
        question, answer = map(quote, handling.choice)
        yield Message(
            "reading.choice", "{answer} is typed when the project asks {question}.", question=question, answer=answer
        )
    if handling.split_words:
        yield Message("reading.words", "Each word of the input answers one question.")
    if handling.empty_line:
        yield Message("reading.empty-line", "An empty answer ends the input.")
    if handling.order:
        yield Message(
            "reading.order", "The lines of the input are given in the order {order}.", order=_numbered(handling.order)
        )


def _numbered(order: tuple[int, ...]) -> str:
    return ", ".join(str(index + 1) for index in order)
