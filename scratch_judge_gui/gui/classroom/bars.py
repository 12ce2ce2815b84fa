"""The strips above the grid: the class's name with its buttons, and what narrows the rows down."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QLineEdit, QProgressBar, QPushButton, QVBoxLayout, QWidget

from scratch_judge_gui.gui.classroom.actions import ClassActions
from scratch_judge_gui.gui.classroom.grid_model import GridModel
from scratch_judge_gui.gui.classroom.session import ClassSession, Task
from scratch_judge_gui.gui.classroom.wording import pupils_text, score_text
from scratch_judge_gui.gui.widgets import plain_text, theme
from scratch_judge_gui.gui.widgets.buttons import ActionButton
from scratch_judge_gui.gui.widgets.dialogs import choice_box
from scratch_judge_gui.gui.widgets.plain_text import ElidedLabel
from scratch_judge_gui.messages import tr


class TitleBar(QWidget):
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
        self.add_button.setToolTip(tr("Add late hand-ins, another problem or a class list"))
        adding = actions.adding_menu(self.window())
        adding.setParent(None, Qt.WindowType.Popup)  # Menus keep the system's look.
        self.add_button.clicked.connect(
            lambda: adding.popup(self.add_button.mapToGlobal(self.add_button.rect().bottomLeft()))
        )
        self.matching_button = ActionButton(actions.matching)
        self.mark_button = ActionButton(actions.mark, "run")
        self.stop_button = ActionButton(actions.stop, "stop")
        self.fill_in_button = ActionButton(actions.fill_in)
        self.feedback_button = ActionButton(actions.feedback)
        self.export_button = ActionButton(actions.export, "export", primary=True)
        self._lay_out()
        session.progressed.connect(self._show_progress)

    def refresh(self) -> None:
        task = self._session.task
        self.title.setText(self._session.roster.title or tr("A class"))
        can_stop = bool(task and (task.cancel or task.is_marking))
        self.mark_button.setVisible(not can_stop)
        self.stop_button.setVisible(can_stop)
        self.add_button.setEnabled(self.matching_button.isEnabled())
        self.progress.setVisible(task is not None)
        # A progress bar repaints the whole window at once. So a change of marks leaves that to the next tick.
        if task and task is not self._task:
            self._show_progress()
        elif not task:
            self.summary.setText(self._totals())
        self._task = task

    def _lay_out(self) -> None:
        state = QHBoxLayout()
        state.setSpacing(theme.GAP)
        state.addWidget(self.progress)
        state.addWidget(self.summary, 1)
        words = QVBoxLayout()
        words.setSpacing(0)
        words.addWidget(self.title)
        words.addLayout(state)
        row = QHBoxLayout(self)
        row.setContentsMargins(2, 0, 0, 0)
        row.setSpacing(6)
        row.addLayout(words, 1)
        self.stop_button.setMinimumWidth(self.mark_button.sizeHint().width())
        for group in (
            (self.add_button, self.matching_button, self.mark_button, self.stop_button),
            (self.fill_in_button, self.feedback_button, self.export_button),
        ):
            row.addSpacing(theme.MARGIN)
            for button in group:
                button.setFixedHeight(self.fontMetrics().height() + 18)
                row.addWidget(button)

    def _show_progress(self) -> None:
        if task := self._session.task:
            done, total = task.progress()
            self.progress.setRange(0, total)
            self.progress.setValue(done)
            share = tr("{done} of {total}", done=done, total=total) if total > 1 else ""
            self.summary.setText(f"{task.words} {share}")

    def _totals(self) -> str:
        pupils = self._session.roster.pupils
        scores = [score for score in map(self._grid.score_of, pupils) if score is not None]
        parts = [pupils_text(len(pupils))]
        if scores:
            parts.append(tr("average {score}", score=score_text(sum(scores) / len(scores))))
            parts.append(tr("{count} with full marks", count=scores.count(100)))
        if len(scores) < len(pupils):
            parts.append(tr("{count} with no score", count=len(pupils) - len(scores)))
        return "  ·  ".join(parts)


class FilterBar(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._names: list[str] = []
        self.problems = choice_box(tr("Problem"), 14)
        self.search = QLineEdit(placeholderText=tr("Find a pupil"), clearButtonEnabled=True)
        self.search.setProperty("role", "field")
        self.search.setAccessibleName(self.search.placeholderText())
        self.search.setFixedWidth(180)
        self.failures = QCheckBox(tr("Only fai&lures"))
        self.group = ElidedLabel(bold=True)
        self.group.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.everyone_button = QPushButton(tr("Show everyone"), autoDefault=True)
        self.everyone_button.setProperty("role", "link")
        self.setFixedHeight(self.fontMetrics().height() + 14)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(theme.GAP)
        for widget in (self.problems, self.search, self.failures):
            row.addWidget(widget)
        row.addWidget(self.group, 1)
        row.addWidget(self.everyone_button)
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
            self.problems.blockSignals(True)
            self.problems.clear()
            self.problems.addItems([tr("All problems"), *names])
            self.problems.blockSignals(False)
        self.problems.setVisible(len(names) > 1)

    def show_group(self, words: str) -> None:
        self.group.setText(plain_text.shorten(words, 200))
        self.everyone_button.setVisible(bool(words))

    def clear(self) -> None:
        self.search.clear()
        self.failures.setChecked(False)
