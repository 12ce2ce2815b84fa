"""Turns one mark into its part of a page. The teacher's word comes before the judge's."""

from scratch_judge_gui.analysis.hints import find_hints, for_failure, for_pupil
from scratch_judge_gui.classroom.class_file import ClassFile, ClassFileError
from scratch_judge_gui.classroom.feedback.blocks import draw_in_place
from scratch_judge_gui.classroom.feedback.failures import Failed, Failures, title_of
from scratch_judge_gui.classroom.feedback.page import Drawing, Remark, Section
from scratch_judge_gui.classroom.feedback.smallest import SmallestInputs
from scratch_judge_gui.classroom.feedback.wording import plain_words, to_pupil
from scratch_judge_gui.classroom.model import ClassProblem, Mark
from scratch_judge_gui.classroom.reviews import open_reviews
from scratch_judge_gui.judging import Point, Result, Status
from scratch_judge_gui.judging.job import Job
from scratch_judge_gui.judging.kinds.rubric import MANUAL, level_of_credit
from scratch_judge_gui.judging.verdicts import is_mishap, is_too_large
from scratch_judge_gui.messages import JudgeError, tr, tr_count
from scratch_judge_gui.problem.problem import IO
from scratch_judge_gui.project.labels import one_line
from scratch_judge_gui.project.load import data_bytes
from scratch_judge_gui.replay.retracing import Retracer

_MOST_BYTES_PLAYED = 5 * 1024 * 1024
_MOST_ROWS_OF_A_HINT = 5


def make_section(
    class_file: ClassFile, mark: Mark, problem: ClassProblem, retracer: Retracer, smallest: SmallestInputs, hints: bool
) -> Section:
    """Slow, since failures are retraced."""
    hand_in = mark.hand_in
    job = _job(class_file, mark)
    played = job if job and _is_cheap_to_play(job, mark) else None
    sorting = _Sorting(mark, problem)
    for brief in () if mark.excused else mark.results:
        # What passed needs no more than its words, and its whole result may be large.
        is_brief_enough = brief.status is Status.AC and brief.kind != MANUAL
        sorting.add(brief if is_brief_enough else class_file.result(hand_in.pupil.key, problem.name, brief.id) or brief)
    failures = Failures(sorting.failed, played, retracer)
    to_work_on = sorting.to_work_on | failures.remarks(
        lambda point, result: smallest.find(played, point, result, problem.secret) if played else None
    )
    earned, worth, standing = _score(mark)
    return Section(
        title=problem.title or problem.name,
        earned=earned,
        worth=worth,
        standing=standing,
        file=(hand_in.file or "").rpartition("/")[2],
        notes=_notes(mark),
        comment=mark.comment,
        picture=retracer.picture(played.project_content) if played else None,
        went_well=sorting.went_well(),
        to_work_on=[*(to_work_on[number] for number in sorted(to_work_on)), *sorting.failed_secrets()],
        unmarked=sorting.unmarked(),
        hints=_hints(job, failures) if job and hints else [],
    )


class _Sorting:
    """Sorts a mark's points into what went well, what to work on, and what waits for the teacher.

    Exercises that passed and secret points are only counted. `failed` are those that the judge can explain.
    """

    def __init__(self, mark: Mark, problem: ClassProblem) -> None:
        self.failed: list[Failed] = []
        self.to_work_on: dict[int, Remark] = {}
        self._mark, self._secret = mark, problem.secret
        self._points = {point.id: point for point in problem.points}
        self._undecided = {result.id for result in open_reviews(mark)}
        self._shows_marks = any(point.worth != 1 for point in problem.points)
        self._passed: list[Remark] = []
        self._pending: list[Remark] = []
        self._exercises = self._right_answers = self._granted = self._waiting = 0
        self._secrets_passed = self._secrets_failed = 0

    def add(self, result: Result) -> None:
        point = self._points.get(result.id) or Point(result.id, result.name, kind=result.kind)
        is_secret, is_given = result.id in self._secret, result.id in self._mark.cell_marks
        credit = self._mark.cell_marks.get(result.id, result.credit)
        self._exercises += point.kind == IO
        if result.id in self._undecided or (not is_given and (result.status is Status.PENDING or is_mishap(result))):
            if self._mark.override is not None:
                return  # The teacher's score has settled it.
            if is_secret or point.kind == IO:
                self._waiting += 1
            else:
                self._pending.append(Remark(title_of(point)))
        elif credit == 1:
            self._add_pass(point, result)
        elif self._mark.override == 100:
            return  # The teacher has found nothing wrong.
        elif is_secret:
            self._secrets_failed += 1
        elif result.kind == MANUAL:
            self.to_work_on[point.id] = Remark(point.name, _level_words(result, credit), self._marks(point, credit))
        elif result.status is Status.AC or is_mishap(result):
            words = tr("Your teacher looked at this, and chose its marks.")
            self.to_work_on[point.id] = Remark(title_of(point), words, self._marks(point, credit))
        else:
            words = tr("Your teacher gave you part of the marks.") if is_given and credit else ""
            words = words if point.worth else tr("This one does not change your score.")
            self.failed.append(Failed(point, result, self._marks(point, credit), words))

    def went_well(self) -> list[Remark]:
        counted = []
        if self._right_answers == self._exercises > 1:
            counted.append(tr("Your project gave the right answer in all {count} tests.", count=self._exercises))
        elif self._right_answers:
            words = tr_count(
                "Your project gave the right answer in {right} of {count} test.",
                "Your project gave the right answer in {right} of {count} tests.",
                self._exercises,
                right=self._right_answers,
            )
            counted.append(words)
        if count := self._secrets_passed:
            counted.append(tr_count("It passed {count} secret test.", "It passed {count} secret tests.", count))
        if count := self._granted:
            counted.append(
                tr_count(
                    "Your teacher looked at {count} test, and counts it as right.",
                    "Your teacher looked at {count} tests, and counts them as right.",
                    count,
                )
            )
        return [*map(Remark, counted), *self._passed]

    def failed_secrets(self) -> list[Remark]:
        if not (count := self._secrets_failed):
            return []
        title = tr_count("{count} secret test", "{count} secret tests", count)
        words = tr_count(
            "Your project did not pass it. Think of other ways to try your project.",
            "Your project did not pass them. Think of other ways to try your project.",
            count,
        )
        return [Remark(title, words)]

    def unmarked(self) -> list[Remark]:
        tests = tr_count("{count} test", "{count} tests", self._waiting)
        return [*self._pending, Remark(tests)] if self._waiting else self._pending

    def _add_pass(self, point: Point, result: Result) -> None:
        is_granted = result.status is not Status.AC and result.kind != MANUAL
        if point.kind == IO or point.id in self._secret:
            if is_granted:
                self._granted += 1
            elif point.kind == IO:
                self._right_answers += 1
            else:
                self._secrets_passed += 1
            return
        if result.kind == MANUAL:
            words = _level_words(result, 1)
        else:
            words = tr("Your teacher counts this as right.") if is_granted else plain_words(result)
        self._passed.append(Remark(title_of(point), words, self._marks(point, 1)))

    def _marks(self, point: Point, credit: float) -> str:
        if not (point.worth and (self._shows_marks or 0 < credit < 1)):
            return ""
        return tr("{earned} of {worth}", earned=_number(credit * point.worth), worth=_number(point.worth))


def _level_words(result: Result, credit: float) -> str:
    if not (levels := result.facts.get("levels")):
        return ""
    level = level_of_credit(credit, len(levels))
    words = tr("Your teacher says: “{level}”.", level=levels[level])
    if level + 1 < len(levels):
        words += " " + tr("The next step is “{level}”.", level=levels[level + 1])
    return words


def _job(class_file: ClassFile, mark: Mark) -> Job | None:
    try:
        return class_file.job(mark.hand_in.pupil.key, mark.hand_in.problem)
    except ClassFileError:
        raise
    except JudgeError:
        return None


def _is_cheap_to_play(job: Job, mark: Mark) -> bool:
    return data_bytes(job.project_content) <= _MOST_BYTES_PLAYED and not any(map(is_too_large, mark.results))


def _score(mark: Mark) -> tuple[str, str, str]:
    """What was earned, out of how much, and the words under that."""
    score = 0 if mark.score is None and mark.hand_in.file is None else mark.score
    if mark.excused:
        return "", "", tr("You do not have to do this one.")
    if score is None:
        return "", "", tr("Not marked yet")
    worth = mark.worth or 100
    is_open = mark.is_pending or open_reviews(mark)
    percent = min(round(score), 99) if score < 100 else round(score)
    standing = tr("so far") if is_open else "" if worth == 100 else tr("{percent}%", percent=percent)
    return _number(score * worth / 100), _number(worth), standing


def _notes(mark: Mark) -> list[str]:
    if mark.excused:
        return []
    notes = [] if mark.results else [to_pupil(mark.hand_in.note)]
    if mark.override is not None:
        notes.append(tr("Your teacher chose this score."))
    elif mark.penalty and mark.judged:
        notes.append(
            tr("It was handed in late, so {percent}% of the score is taken off.", percent=_number(mark.penalty))
        )
    elif mark.late:
        notes.append(tr("It was handed in late."))
    return list(filter(None, notes))


def _hints(job: Job, failures: Failures) -> list[Remark]:
    project = job.project
    ranked = for_failure(for_failure(find_hints(project), project, failures.ran), project, failures.blamed)
    remarks = []
    for hint in for_pupil(ranked):
        blocks = draw_in_place(project.sprites[hint.sprite_index], hint.block, _MOST_ROWS_OF_A_HINT)
        title = tr("In “{sprite}”", sprite=one_line(hint.sprite))
        remarks.append(Remark(title, to_pupil(hint.message), drawing=Drawing("", blocks) if blocks else None))
    return remarks


def _number(number: float) -> str:
    return f"{round(number, 2):g}"
