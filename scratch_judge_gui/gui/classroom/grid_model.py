"""Pupils by points, or by problems: which rows are shown, in which order, and what each cell says."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cache, partial
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractTableModel, QDateTime, QLocale, QModelIndex, QObject, Qt

from scratch_judge_gui.classroom.exports.scores import average, standings, subtask_scores
from scratch_judge_gui.classroom.intake.words import spelling
from scratch_judge_gui.classroom.marking import is_near_the_limit
from scratch_judge_gui.classroom.model import ClassProblem, Gradebook, Mark, Pupil
from scratch_judge_gui.classroom.reviews import open_reviews
from scratch_judge_gui.gui.classroom.scores import mark_text, share_text
from scratch_judge_gui.gui.classroom.snapshot import (
    CellAddress,
    ClassSnapshot,
    credit_of,
    first_failure,
    has_failed,
    is_failure,
    result_of,
)
from scratch_judge_gui.gui.classroom.wording import distinct_names, one_line, remark_on, score_text
from scratch_judge_gui.gui.results import verdicts
from scratch_judge_gui.gui.widgets import icons, plain_text, theme
from scratch_judge_gui.gui.widgets.rows import Index, Role
from scratch_judge_gui.gui.widgets.theme import Tone
from scratch_judge_gui.judging import Status
from scratch_judge_gui.judging.kinds.rubric import MANUAL, RULE
from scratch_judge_gui.messages import tr, translated

NAME, SCORE, FIRST = 0, 1, 2
_LONGEST_SHORT_NAME = 5
_MOST_LONG_HEADINGS = 5
_MOST_WRAPPED_HEADINGS = 12
_LONGEST_HEADING = 60

_TOP = QModelIndex()


class GridColumn(NamedTuple):
    """A point or, with no `point`, a whole problem."""

    heading: str
    name: str
    problem: str
    point: int | None
    is_by_eye: bool = False


class SumColumn(NamedTuple):
    """A contest's subtask, total or rank. `values` go by the pupils' keys."""

    heading: str
    values: dict[str, float | None]


class GridCell(NamedTuple):
    """`brief` is painted where the text does not fit. With `is_icon_enough` the text is only for screen readers."""

    text: str = ""
    icon: str = ""
    tone: Tone | None = None
    is_icon_enough: bool = False
    brief: str = ""


@dataclass(frozen=True)
class Narrowing:
    search: str = ""
    only_failures: bool = False
    group: Collection[str] | None = None  # pupils' keys


class GridModel(QAbstractTableModel):
    """After the name and the score come the `columns`, the `sums` and a note. `problem` is None while all are shown."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.snapshot = ClassSnapshot()
        self.problem: str | None = None
        self.columns: list[GridColumn] = []
        self.sums: list[SumColumn] = []
        self.pupils: list[Pupil] = []
        self.names: dict[str, str] = {}
        self.order = NAME, Qt.SortOrder.AscendingOrder
        self._narrowing = Narrowing()
        self._marks: dict[tuple[str, str], Mark] = {}
        self._secret: frozenset[int] = frozenset()

    def show(self, snapshot: ClassSnapshot, problem: str | None, narrowing: Narrowing) -> None:
        columns = _point_columns(snapshot, problem) if problem else _problem_columns(snapshot)
        sums = _sum_columns(snapshot, problem)
        is_new = columns != self.columns or [each.heading for each in sums] != [each.heading for each in self.sums]
        if is_new:
            self.beginResetModel()
            if problem != self.problem or len(columns) < len(self.columns) or len(sums) < len(self.sums):
                self.order = NAME, Qt.SortOrder.AscendingOrder
        # Rows must not jump about under the mouse as marks arrive. They are sorted again when marking ends.
        stay = snapshot is self.snapshot and narrowing == self._narrowing and not narrowing.only_failures
        if snapshot is not self.snapshot:
            self.names = distinct_names(snapshot.pupils)
        self.snapshot, self.problem, self.columns, self._narrowing = snapshot, problem, columns, narrowing
        secret, self._secret = self._secret, snapshot.problems[problem].secret if problem else frozenset()
        before, self._marks = self._marks, dict(snapshot.marks)
        has_other_sums, self.sums = sums != self.sums, sums
        if is_new:
            self.pupils = self._arranged()
            self.endResetModel()
            return
        changed = {key[0] for key, mark in snapshot.marks.items() if has_other_sums or mark is not before.get(key)}
        self._rearrange(self.pupils if stay else self._arranged(), changed)
        if secret != self._secret:
            self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, self.columnCount() - 1)

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self.order = column, order
        self._rearrange(self._arranged())

    def rowCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else len(self.pupils)

    def columnCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else FIRST + len(self.columns) + len(self.sums) + 1

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if orientation is not Qt.Orientation.Horizontal:
            return None
        column = self.column_at(section)
        is_secret = column is not None and column.point in self._secret
        if role == Role.DisplayRole:
            score = tr("Score") if self.problem else tr("Average")
            headed = column or self._sum_at(section)
            return headed.heading if headed else {NAME: tr("Pupil"), SCORE: score}.get(section, tr("Note"))
        if role == Role.TextAlignmentRole:
            return (Qt.AlignmentFlag.AlignVCenter | self.alignment(section)).value | Qt.TextFlag.TextWordWrap.value
        if role == Role.DecorationRole and is_secret:
            return icons.line_icon("secret", theme.colour(Tone.MUTED))
        if role == Role.ToolTipRole and column:
            return plain_text.tooltip(tr("{name} (secret)", name=column.name) if is_secret else column.name)
        return None

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role == Role.DisplayRole:
            return self.cell(index.row(), index.column()).text
        if role == Role.ToolTipRole:
            return plain_text.tooltip(self._explanation(index.row(), index.column()))
        return None

    def alignment(self, section: int) -> Qt.AlignmentFlag:
        if section == SCORE:
            return Qt.AlignmentFlag.AlignRight
        is_centred = self.column_at(section) or self._sum_at(section)
        return Qt.AlignmentFlag.AlignHCenter if is_centred else Qt.AlignmentFlag.AlignLeft

    def column_at(self, section: int) -> GridColumn | None:
        return self.columns[section - FIRST] if 0 <= section - FIRST < len(self.columns) else None

    def marks_of(self, pupil: Pupil) -> list[Mark]:
        problems = (self.problem,) if self.problem else self.snapshot.problems
        return [self.snapshot.marks[pupil.key, problem] for problem in problems]

    def is_pending(self, pupil: Pupil) -> bool:
        """An assignment that does not count in the average does not hold it up."""
        return any(mark.is_pending and (self.problem or mark.weight) for mark in self.marks_of(pupil))

    def score_of(self, pupil: Pupil) -> float | None:
        """None while a part of it is pending."""
        return None if self.is_pending(pupil) else average(self.marks_of(pupil))

    def cell(self, row: int, section: int) -> GridCell:
        pupil = self.pupils[row]
        if section == NAME:
            return GridCell(self.names[pupil.key])
        if column := self.column_at(section):
            mark = self.snapshot.marks[pupil.key, column.problem]
            problem = self.snapshot.problems[column.problem]
            return _problem_cell(problem, mark) if column.point is None else _point_cell(problem, mark, column.point)
        if sums := self._sum_at(section):
            return GridCell(score_text(sums.values[pupil.key]))
        marks = self.marks_of(pupil)
        if section == SCORE:
            if self.is_pending(pupil):
                icon, tone = _teachers_sign(marks)
                return GridCell(tr("pending"), icon, tone or Tone.MUTED)
            text = (
                mark_text(self.snapshot.problems[self.problem], marks[0])
                if self.problem
                else score_text(average(marks))
            )
            return GridCell(text, *_teachers_sign(marks))
        return GridCell(one_line(self._remarks(marks)), "", Tone.WARNING if any(m.stale for m in marks) else Tone.MUTED)

    def reason(self, row: int) -> str:
        """Why a pupil has no verdicts. It takes their place."""
        if self.problem is None:
            return ""
        mark = self.snapshot.marks[self.pupils[row].key, self.problem]
        return "" if mark.results or mark.waiting or mark.is_pending else one_line(remark_on(mark))

    def place(self, index: Index) -> CellAddress | None:
        """A cell that is no point's own stands for the first failure."""
        if not index.isValid() or index.row() >= len(self.pupils):
            return None
        pupil, column = self.pupils[index.row()], self.column_at(index.column())
        marks = [self.snapshot.marks[pupil.key, column.problem]] if column else self.marks_of(pupil)
        mark = next(filter(has_failed, marks), marks[0])
        if column and column.point is not None:
            return CellAddress(pupil.key, column.problem, column.point)
        telling = next(iter(open_reviews(mark)), None) or first_failure(mark) or next(iter(mark.results), None)
        return CellAddress(pupil.key, mark.hand_in.problem, telling.id if telling else None)

    def index_of(self, place: CellAddress) -> QModelIndex:
        row = next((row for row, pupil in enumerate(self.pupils) if pupil.key == place.pupil), -1)
        fitting = (
            at
            for at, column in enumerate(self.columns, FIRST)
            if column.problem == place.problem and column.point in (None, place.point)
        )
        return self.index(row, next(fitting, NAME))

    def is_failure(self, row: int, section: int) -> bool:
        if (column := self.column_at(section)) is None:
            return False
        mark = self.snapshot.marks[self.pupils[row].key, column.problem]
        result = first_failure(mark) if column.point is None else result_of(mark, column.point)
        return result is not None and is_failure(mark, result) and not mark.excused

    def _sum_at(self, section: int) -> SumColumn | None:
        return self.sums[at] if 0 <= (at := section - FIRST - len(self.columns)) < len(self.sums) else None

    def _remarks(self, marks: list[Mark]) -> str:
        count = len(marks)
        # That nobody has handed an assignment in yet is no news about a pupil.
        marks = [mark for mark in marks if mark.weight or mark.excused or mark.hand_in.files or mark.comment] or marks
        remarks = {mark.hand_in.problem: remark for mark in marks if (remark := remark_on(mark))}
        if len(remarks) == count and len(set(remarks.values())) == 1:
            return next(iter(remarks.values()))
        return " ".join(f"{problem}: {remark}" for problem, remark in remarks.items())

    def _explanation(self, row: int, section: int) -> str:
        pupil, column = self.pupils[row], self.column_at(section)
        if section == NAME:
            return pupil.name
        marks = [self.snapshot.marks[pupil.key, column.problem]] if column else self.marks_of(pupil)
        if column and (result := result_of(marks[0], column.point)):
            if result.id in marks[0].cell_marks:
                return tr("Changed since you marked it.") if marks[0].stale else tr("Your own mark.")
            if result in open_reviews(marks[0]):
                return f"{verdicts.look_of_review().words}\n{translated(result.review or '')}"
            return f"{verdicts.look_of(result.status).words}\n{verdicts.reason_in(result.details)}"
        if len(marks) == 1 and marks[0].override is not None and (column or section == SCORE):
            return tr("Your score. The judge gave {score}.", score=score_text(marks[0].judged))
        return self._remarks(marks)

    def _rearrange(self, pupils: list[Pupil], changed: Collection[str] = ()) -> None:
        """The selection stays with its pupil."""
        if [pupil.key for pupil in pupils] == [pupil.key for pupil in self.pupils]:
            self.pupils = pupils
            if rows := [row for row, pupil in enumerate(pupils) if pupil.key in changed]:
                self.dataChanged.emit(self.index(rows[0], 0), self.index(rows[-1], self.columnCount() - 1))
            return
        self.layoutAboutToBeChanged.emit()
        held, places = self.persistentIndexList(), {pupil.key: row for row, pupil in enumerate(pupils)}
        moved = [(places.get(self.pupils[index.row()].key, -1), index.column()) for index in held]
        self.pupils = pupils
        self.changePersistentIndexList(held, [self.index(*each) for each in moved])
        self.layoutChanged.emit()

    def _arranged(self) -> list[Pupil]:
        narrowing, pupils = self._narrowing, self.snapshot.pupils
        if narrowing.group is not None:
            pupils = [pupil for pupil in pupils if pupil.key in narrowing.group]
        if narrowing.only_failures:
            pupils = [pupil for pupil in pupils if any(map(has_failed, self.marks_of(pupil)))]
        if narrowing.search.strip():
            pupils = [pupil for pupil in pupils if _is_found(narrowing.search, pupil.name)]
        return self.in_order(pupils)

    def in_order(self, pupils: list[Pupil]) -> list[Pupil]:
        """Sorted as the rows are."""
        section, order = self.order
        is_reversed = order is Qt.SortOrder.DescendingOrder
        if section == NAME:
            return pupils[::-1] if is_reversed else list(pupils)
        return sorted(pupils, key=lambda pupil: self._rank(pupil, section), reverse=is_reversed)

    def _rank(self, pupil: Pupil, section: int) -> tuple[float, str]:
        """The worst comes first."""
        if sums := self._sum_at(section):
            return -1 if (value := sums.values[pupil.key]) is None else value, ""
        column = self.column_at(section)
        if column is None and section != SCORE:
            remarks = self._remarks(self.marks_of(pupil))
            return not remarks, remarks
        mark = self.snapshot.marks[pupil.key, column.problem] if column else None
        if mark and column and column.point is not None:
            result = result_of(mark, column.point)
            return (1, "") if result is None else (2 * credit_of(mark, result), result.status)
        score = mark.score if mark else self.score_of(pupil)
        return -1 if score is None else score, ""


def _is_found(search: str, name: str) -> bool:
    return all(
        word.casefold() in name.casefold() or (spelling(word) or word) in spelling(name) for word in search.split()
    )


def _point_columns(snapshot: ClassSnapshot, problem: str) -> list[GridColumn]:
    names = snapshot.point_names(problem)
    fit = len(names) <= _MOST_LONG_HEADINGS or all(len(name) <= _LONGEST_SHORT_NAME for name in names.values())
    fit = fit or (len(names) <= _MOST_WRAPPED_HEADINGS and any(" " in name for name in names.values()))
    by_eye = {point.id for point in snapshot.problems[problem].points if point.kind == MANUAL}
    return [
        GridColumn(one_line(name, _LONGEST_HEADING) if fit else str(point), name, problem, point, point in by_eye)
        for point, name in names.items()
    ]


def _problem_columns(snapshot: ClassSnapshot) -> list[GridColumn]:
    return [
        GridColumn(_problem_heading(each), _problem_words(each), name, None) for name, each in snapshot.problems.items()
    ]


def _problem_heading(problem: ClassProblem) -> str:
    name, weight = one_line(problem.name), problem.terms.weight
    return name if weight == 1 else f"{name} ×{score_text(weight)}"


def _problem_words(problem: ClassProblem) -> str:
    name, due = problem.title or problem.name, problem.terms.due
    if due is None:
        return name
    date = QLocale().toString(QDateTime.fromSecsSinceEpoch(int(due.timestamp())), QLocale.FormatType.ShortFormat)
    return tr("{name}, due {date}", name=name, date=date)


def _sum_columns(snapshot: ClassSnapshot, problem: str | None) -> list[SumColumn]:
    """Totals and ranks are the whole contest's, so they go with the view of all its problems."""
    sums = []
    if problem and (shown := snapshot.problems[problem]).subtasks:
        scores = {pupil.key: subtask_scores(shown, snapshot.marks[pupil.key, problem]) for pupil in snapshot.pupils}
        sums += [
            SumColumn(tr("Subtask {number}", number=at + 1), {key: own[at] for key, own in scores.items()})
            for at in range(len(shown.subtasks))
        ]
    if snapshot.is_contest and (problem is None or len(snapshot.problems) == 1):
        rows = standings(Gradebook(snapshot.title, tuple(snapshot.problems.values()), tuple(snapshot.marks.values())))
        if problem is None:
            sums.append(SumColumn(tr("Total"), {row.pupil.key: row.total for row in rows}))
        sums.append(SumColumn(tr("Rank"), {row.pupil.key: row.rank for row in rows}))
    return sums


def _point_cell(problem: ClassProblem, mark: Mark, point: int) -> GridCell:
    if result := result_of(mark, point):
        if result.status is Status.PENDING:
            return GridCell(tr("pending"), "", Tone.MUTED)
        credit, is_given = credit_of(mark, result), point in mark.cell_marks
        if is_given or 0 < credit < 1:
            worth = next((each.worth for each in problem.points if each.id == point), 1)
            share = partial(GridCell, share_text(100 * credit, worth), brief=score_text(credit * worth))
            if is_given and mark.stale:
                return share("changed", Tone.WARNING)
            if result.kind == MANUAL:
                return share()
            return share("written", Tone.ACCENT) if is_given else share("", Tone.BAD)
        if result.review and result in open_reviews(mark):
            return GridCell("?", *verdicts.look_of_review()[1:])
        if result.kind == RULE and result.status is Status.WA:
            return GridCell(tr("no"), "wrong", Tone.BAD, is_icon_enough=True)
        if result.status is Status.AC and is_near_the_limit(result):
            return GridCell(str(result.status), "time", Tone.GOOD)
        return _verdict_cell(result.status)
    return GridCell("·" if mark.waiting else "", "", Tone.MUTED)


@cache
def _verdict_cell(status: Status) -> GridCell:
    look = verdicts.look_of(status)
    # A tick or a cross needs no code to be learnt.
    return GridCell(str(status), look.icon, look.tone, is_icon_enough=status in (Status.AC, Status.WA))


def _problem_cell(problem: ClassProblem, mark: Mark) -> GridCell:
    if mark.is_pending or mark.excused:
        return GridCell(mark_text(problem, mark), "", Tone.MUTED)
    if mark.score is None:
        return GridCell("·" if mark.waiting else "–", "", Tone.MUTED)
    icon, tone = _teachers_sign([mark])
    if not icon and mark.late:
        return GridCell(tr("{score} late", score=mark_text(problem, mark)), "", Tone.WARNING)
    if not icon and mark.score in (0, 100):
        icon, tone = ("accepted", Tone.GOOD) if mark.score == 100 else ("wrong", Tone.BAD)
    return GridCell(mark_text(problem, mark), icon, tone)


def _teachers_sign(marks: list[Mark]) -> tuple[str, Tone | None]:
    if any(mark.stale for mark in marks):
        return "changed", Tone.WARNING
    if any(map(open_reviews, marks)):
        return verdicts.look_of_review()[1:]
    return ("written", Tone.ACCENT) if any(mark.override is not None for mark in marks) else ("", None)
