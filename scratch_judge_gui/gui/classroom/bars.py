"""The strips around the grid: the class's name and buttons, the warnings, the filters and a footnote."""

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QCheckBox, QProgressBar, QPushButton, QWidget

from scratch_judge_gui.gui.actions import ClassActions
from scratch_judge_gui.gui.classroom.grid_model import GridModel
from scratch_judge_gui.gui.classroom.scores import PERCENT, full_score, share_text
from scratch_judge_gui.gui.classroom.session import ClassSession, Task
from scratch_judge_gui.gui.classroom.snapshot import ClassSnapshot
from scratch_judge_gui.gui.classroom.wording import limits_text, pupils_text, reviews_text, score_text, unmarked_text
from scratch_judge_gui.gui.widgets import plain_text, theme
from scratch_judge_gui.gui.widgets.buttons import ActionButton
from scratch_judge_gui.gui.widgets.dialogs import ask, choice_box
from scratch_judge_gui.gui.widgets.layout import column, row
from scratch_judge_gui.gui.widgets.notice import Notice
from scratch_judge_gui.gui.widgets.plain_text import ElidedLabel, TextField
from scratch_judge_gui.messages import joined, tr, tr_count
from scratch_judge_gui.replay.kinds import REPLAYS

_MOST_LIMITS_SHOWN = 3


class TitleBar(QWidget):
    """It has buttons for what every class needs. The menus have the rest."""

    def __init__(self, session: ClassSession, actions: ClassActions, grid: GridModel) -> None:
        super().__init__()
        self._session, self._grid = session, grid
        self._task: Task | None = None
        self.title = ElidedLabel(bold=True, scale=1.4)
        self.summary = ElidedLabel(muted=True)
        self.progress = QProgressBar(textVisible=False)
        self.progress.setAccessibleName(tr("Progress"))
        self.progress.setFixedWidth(140)
        self.add_button = QPushButton(tr("Add…"), autoDefault=True)
        self.add_button.setToolTip(tr("Add hand-ins, tests or a class list"))
        adding = actions.adding_menu(self.window())
        adding.setParent(None, Qt.WindowType.Popup)  # Menus keep the system's look.
        self.add_button.clicked.connect(
            lambda: adding.popup(self.add_button.mapToGlobal(self.add_button.rect().bottomLeft()))
        )
        self.stop_button = ActionButton(actions.stop, "stop")
        self.fill_in_button = ActionButton(actions.fill_in)
        self.feedback_button = ActionButton(actions.feedback)
        self.export_button = ActionButton(actions.export, "export", primary=True)
        self._lay_out()
        session.progressed.connect(self._show_progress)

    def refresh(self) -> None:
        task = self._session.task
        self.title.setText(self._session.snapshot.title or tr("Class"))
        can_stop = bool(task and (task.cancel or task.is_marking))
        self.stop_button.setVisible(can_stop)
        self.add_button.setEnabled(self._session.file is not None and (task is None or task.is_marking))
        self.fill_in_button.setVisible(any(pupil.platform_id for pupil in self._session.snapshot.pupils))
        self.progress.setVisible(task is not None)
        # A progress bar repaints the whole window at once. So a change of marks leaves that to the next tick.
        if task and task is not self._task:
            self._show_progress()
        elif not task:
            self.summary.setText(self._totals())
        self._task = task

    def _lay_out(self) -> None:
        marking = self.stop_button, self.add_button
        handing_back = self.fill_in_button, self.feedback_button, self.export_button
        for button in (*marking, *handing_back):
            button.setFixedHeight(self.fontMetrics().height() + 18)
        words = column(self.title, row(self.progress, (self.summary, 1), spacing=theme.GAP), spacing=0)
        row((words, 1), theme.MARGIN, *marking, theme.MARGIN, *handing_back, on=self, margins=(2, 0, 0, 0), spacing=6)

    def _show_progress(self) -> None:
        if task := self._session.task:
            done, total = task.progress()
            self.progress.setRange(0, total)
            self.progress.setValue(done)
            share = tr("{done} of {total}", done=done, total=total) if total > 1 else ""
            self.summary.setText(f"{task.words} {share}")

    def _average_text(self, score: float) -> str:
        snapshot, problem = self._session.snapshot, self._grid.problem
        marks = self._grid.marks_of(snapshot.pupils[0])
        full = full_score(snapshot.problems[problem], marks[0]) if problem else PERCENT
        return score_text(score) if full == PERCENT else share_text(score, full)

    def _totals(self) -> str:
        pupils = self._session.snapshot.pupils
        scores = [score for score in map(self._grid.score_of, pupils) if score is not None]
        parts = [pupils_text(len(pupils))]
        if scores:
            parts.append(tr("average {score}", score=self._average_text(sum(scores) / len(scores))))
        if best := scores.count(100):
            parts.append(tr_count("{count} has full marks", "{count} have full marks", best))
        if pending := sum(map(self._grid.is_pending, pupils)):
            parts.append(tr_count("{count} is pending", "{count} are pending", pending))
        if without := len(pupils) - len(scores) - pending:
            parts.append(tr_count("{count} has no score", "{count} have no score", without))
        return "  ·  ".join(parts)


class FilterBar(QWidget):
    changed = Signal()

    def __init__(self, actions: ClassActions) -> None:
        super().__init__()
        self._names: list[str] = []
        self.problems = choice_box(tr("Assignment"), max(14, len(tr("All assignments"))))
        self.search = TextField(tr("Find a pupil"), tr("Find a pupil"), clearable=True)
        self.problems.setMinimumWidth(110)  # Both give way on a small screen.
        self.search.setMinimumWidth(self.fontMetrics().horizontalAdvance(self.search.placeholderText()) + 24)
        self.search.setMaximumWidth(max(180, self.search.minimumWidth()))
        self.failures = QCheckBox(tr("Only fai&lures"))
        self.group = ElidedLabel(bold=True)
        self.group.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.everyone_button = QPushButton(tr("Show Everyone"), autoDefault=True)
        self.everyone_button.setProperty("role", "link")
        self.review_button = ActionButton(actions.next_review, "eye", primary=True)
        self.setFixedHeight(self.fontMetrics().height() + 14)
        filters = self.problems, self.search, self.failures
        self.pending_button = ActionButton(actions.mark_by_eye, "written", primary=True)
        self._options = row(*filters)
        next_steps = self.review_button, self.pending_button
        row(self._options, (self.group, 1), self.everyone_button, *next_steps, on=self, margins=0, spacing=theme.GAP)
        self.problems.currentIndexChanged.connect(self.changed)
        self.search.textChanged.connect(self.changed)
        self.failures.toggled.connect(self.changed)

    @property
    def problem(self) -> str | None:
        """None for all."""
        if len(self._names) == 1:
            return self._names[0]
        return self._names[at - 1] if (at := self.problems.currentIndex()) > 0 else None

    def choose_problem(self, name: str) -> None:
        self.problems.setCurrentIndex(self._names.index(name) + 1)

    def show_problems(self, names: list[str]) -> None:
        if names != self._names:
            self._names = names
            with QSignalBlocker(self.problems):
                self.problems.clear()
                self.problems.addItems([tr("All assignments"), *names])
        self.problems.setVisible(len(names) > 1)

    def show_group(self, words: str) -> None:
        self.group.setText(plain_text.shorten(words, 200))
        self.everyone_button.setVisible(bool(words))

    def add_option(self, option: QWidget) -> None:
        self._options.addWidget(option)

    def show_pending(self, count: int) -> None:
        words = tr_count("Mark {count} Hand-in by Eye", "Mark {count} Hand-ins by Eye", count)
        self.pending_button.show_as(words, "written")
        self.pending_button.setVisible(count > 0)

    def show_reviews(self, count: int) -> None:
        self.review_button.show_as(reviews_text(count), "eye")
        self.review_button.setVisible(count > 0)

    def clear(self) -> None:
        self.search.clear()
        self.failures.setChecked(False)


class FootNote(ElidedLabel):
    """Says quietly what the marks that are shown rest on: the limits, and the judge's edition."""

    def __init__(self) -> None:
        super().__init__(muted=True, scale=0.9)

    def show_problem(self, snapshot: ClassSnapshot, problem: str | None) -> None:
        shown = {name: each for name, each in snapshot.problems.items() if problem in (None, name)}
        limits = {
            name: limits_text(each.limits, snapshot.step_limits[name])
            for name, each in shown.items()
            if any(point.kind in REPLAYS for point in each.points)  # A rubric runs nothing.
        }
        parts = []
        if any(mark.outdated for (_, name), mark in snapshot.marks.items() if name in shown):
            parts.append(tr("Marked by an older edition. Class > Mark Again renews the marks."))
        if len(alike := set(limits.values())) == 1:
            parts.append(tr("Limits: {limits}", limits=alike.pop()))
        elif len(limits) <= _MOST_LIMITS_SHOWN:
            parts += [f"{name}: {text}" for name, text in limits.items()]
        self.setText("  ·  ".join(parts))


class WarningStrips(QWidget):
    def __init__(self, session: ClassSession, actions: ClassActions) -> None:
        super().__init__()
        self._session, self._actions = session, actions
        self._read: set[str] = set()
        self.unfinished = Notice("waiting", tr("Carry On"))
        self.remarks = Notice("warning", tr("Sho&w Details…"))
        column(self.unfinished, self.remarks, on=self, margins=0, spacing=theme.GAP)
        self.hide()
        self.unfinished.button.clicked.connect(lambda: session.mark_again(renew=False))
        self.remarks.button.clicked.connect(self._show_all)
        session.opened.connect(self._forget)
        session.changed.connect(self._refresh)

    def _unread(self) -> list[str]:
        snapshot = self._session.snapshot
        of_problems = [joined((name, text), ": ") for name, each in snapshot.problems.items() for text in each.warnings]
        return [each for each in (*self._session.remarks, *snapshot.warnings, *of_problems) if each not in self._read]

    def _refresh(self) -> None:
        left = 0 if self._session.task else self._session.snapshot.unmarked
        why = tr("The marks so far are kept.")
        if all(mark.judged is not None for mark in self._session.snapshot.marks.values() if mark.waiting):
            why = tr("The judge or the checker failed on a test.")
        self.unfinished.set_text(f"{unmarked_text(left)} {why}" if left else "")
        unread = self._unread()
        self.remarks.set_text(joined(unread, "\n"))
        self.setVisible(bool(left or unread))

    def _forget(self) -> None:
        self._read = set()
        self._refresh()

    def _show_all(self) -> None:
        unread = self._unread()

        def put_away() -> None:
            self._read.update(unread)
            self._refresh()

        answers = {tr("&Matching…"): self._actions.matching.trigger} if self._session.snapshot.unmatched else {}
        ask(self.window(), joined(unread, "\n\n"), {**answers, tr("&Hide These"): put_away, tr("Close"): None})
