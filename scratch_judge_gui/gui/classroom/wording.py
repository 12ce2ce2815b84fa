"""Marks in words."""

from collections import Counter
from collections.abc import Sequence

from PySide6.QtCore import QLocale

from scratch_judge_gui.classroom.exports.cells import number_text
from scratch_judge_gui.classroom.marking import is_near_the_limit
from scratch_judge_gui.classroom.model import HandIn, Mark, Pupil, WrongAnswer
from scratch_judge_gui.classroom.preview import ComparedScore
from scratch_judge_gui.classroom.reviews import open_reviews
from scratch_judge_gui.gui.results.verdicts import reason_in
from scratch_judge_gui.gui.widgets.plain_text import decimal_text, shorten
from scratch_judge_gui.messages import joined, tr, tr_count, translated, with_texts
from scratch_judge_gui.problem.limits import KB_IN_MB, LimitsInForce


def score_text(score: float | None) -> str:
    """As an export has it."""
    return "–" if score is None else number_text(score, QLocale().decimalPoint())


def one_line(text: str, limit: int = 300) -> str:
    return " ".join(shorten(text, limit).splitlines())


def distinct_names(pupils: Sequence[Pupil]) -> dict[str, str]:
    """By key. Namesakes get their number on the platform, or else are counted."""
    counts, seen = Counter(pupil.name for pupil in pupils), Counter[str]()
    names = {}
    for pupil in pupils:
        seen[pupil.name] += 1
        tag = f" ({pupil.platform_id or seen[pupil.name]})" if counts[pupil.name] > 1 else ""
        names[pupil.key] = one_line(pupil.name) + tag
    return names


def pupils_text(count: int) -> str:
    return tr_count("{count} pupil", "{count} pupils", count)


def answer_text(answer: WrongAnswer) -> str:
    count = len(answer.pupils)
    if answer.line is None:
        text = tr_count("{count} pupil: {reason}", "{count} pupils: {reason}", count, reason=reason_in(answer.details))
    elif answer.said is not None:
        text = tr_count("{count} pupil said “{said}”", "{count} pupils said “{said}”", count, said=answer.said)
    elif answer.line == 1:
        text = tr_count("{count} pupil gave no answer", "{count} pupils gave no answer", count)
    else:
        text = tr_count(
            "{count} pupil stopped before line {line}",
            "{count} pupils stopped before line {line}",
            count,
            line=answer.line,
        )
    return one_line(text)


def note_on(hand_in: HandIn) -> str:
    """Without the file's folders, which in a platform's download are so long that they push the reason out of view."""
    file = hand_in.file or ""
    return with_texts(hand_in.note, lambda text: text.replace(file, file.rpartition("/")[2]))


def limits_text(limits: LimitsInForce, steps: int | None = None) -> str:
    if steps:
        blocks = tr_count("{steps} block", "{steps} blocks", steps, steps=QLocale().toString(steps))
        return f"{blocks}, {limits_text(limits)}"
    values = {"time": decimal_text(limits.time), "memory": decimal_text(round(limits.memory / KB_IN_MB, 2))}
    if limits.turbo:
        return tr("{time} ms, {memory} MB, turbo on", **values)
    return tr("{time} ms, {memory} MB, turbo off", **values)


def remark_on(mark: Mark) -> str:
    """What most needs the teacher's eye comes first."""
    if mark.excused:
        return tr("Excused.")
    stale = tr("Changed since you marked it.") if mark.stale else ""
    comment = f"“{mark.comment}”" if mark.comment else ""
    review = tr("Needs your eye.") if open_reviews(mark) else ""
    points = [result.name for result in mark.results if is_near_the_limit(result)]
    near = tr("Near the time limit: {points}.", points=", ".join(points)) if points else ""
    return translated(joined((review, stale, _lateness(mark), near, comment, note_on(mark.hand_in))))


def _lateness(mark: Mark) -> str:
    if mark.late and mark.penalty and mark.override is None:
        return tr("Late, so {percent}% is taken off.", percent=score_text(mark.penalty))
    return tr("Late.") if mark.late else ""


def unmarked_text(count: int) -> str:
    return tr_count("{count} hand-in is not marked yet.", "{count} hand-ins are not marked yet.", count)


def reviews_text(count: int) -> str:
    return tr_count("{count} hand-in needs your eye", "{count} hand-ins need your eye", count)


def changes_text(changes: Sequence[ComparedScore]) -> str:
    if not changes:
        return tr("No score changes.")
    gains, losses = sum(each.after > each.before for each in changes), sum(each.after < each.before for each in changes)
    parts = [
        tr_count("{count} score rises.", "{count} scores rise.", gains) if gains else "",
        tr_count("{count} score falls.", "{count} scores fall.", losses) if losses else tr("No score falls."),
    ]
    if asked := sum(each.needs_eye for each in changes):
        parts.append(tr_count("{count} hand-in needs your eye.", "{count} hand-ins need your eye.", asked))
    return " ".join(filter(None, parts))


def who_changes(changes: Sequence[ComparedScore]) -> str:
    def after(change: ComparedScore) -> str:
        return tr("needs your eye") if change.needs_eye and change.after == change.before else score_text(change.after)

    return "  ·  ".join(f"{one_line(each.pupil.name)}: {score_text(each.before)} → {after(each)}" for each in changes)
