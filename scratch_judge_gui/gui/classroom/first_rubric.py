"""The step from hand-ins alone to something to mark by: a starting rubric, or tests."""

from dataclasses import replace
from itertools import count
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QPushButton, QWidget

from scratch_judge_gui.classroom import class_file
from scratch_judge_gui.classroom.importing import Tests
from scratch_judge_gui.classroom.intake.inputs import ClassInputs
from scratch_judge_gui.files.names import safe_stem
from scratch_judge_gui.files.saving import not_saved
from scratch_judge_gui.files.test_folder import RUBRIC_FILE
from scratch_judge_gui.gui.actions import ClassActions
from scratch_judge_gui.gui.classroom.session import ClassSession
from scratch_judge_gui.gui.classroom.wording import one_line, score_text
from scratch_judge_gui.gui.widgets.dialogs import ThemedDialog
from scratch_judge_gui.gui.widgets.layout import row
from scratch_judge_gui.gui.widgets.notice import Notice
from scratch_judge_gui.gui.widgets.plain_text import PlainLabel
from scratch_judge_gui.gui.widgets.theme import Tone
from scratch_judge_gui.messages import tr
from scratch_judge_gui.rubric import writing
from scratch_judge_gui.rubric.model import Item, Rubric
from scratch_judge_gui.rubric.starting import starting_rubrics


class RubricDialog(ThemedDialog):
    """Offers the starting rubrics. An item that is not ticked is left out."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, tr("Choose a Rubric"), tr("Use This Rubric"))
        self._rubrics = starting_rubrics()
        self.titles, self.items = QListWidget(), QListWidget()
        self.titles.setAccessibleName(tr("Rubrics"))
        self.items.setAccessibleName(tr("Items"))
        self.titles.addItems(list(self._rubrics))
        self.total = PlainLabel(bold=True)
        lead = tr("Rules are marked at once, from the blocks. You mark the other items by eye, as each project plays.")
        self.column.addWidget(PlainLabel(lead, wrap=True))
        self.column.addLayout(row((self.titles, 1), (self.items, 2)), 1)
        self.column.addLayout(row(self.total, (self.buttons, 1)))
        self.resize(720, 380)
        self.titles.currentTextChanged.connect(self._list_items)
        self.items.itemChanged.connect(self._show_total)
        self.titles.setCurrentRow(0)

    @property
    def rubric(self) -> Rubric:
        whole = self._rubrics[self.titles.currentItem().text()]
        ticks = (self.items.item(at).checkState() is Qt.CheckState.Checked for at in range(self.items.count()))
        return replace(whole, items=tuple(item for item, ticked in zip(whole.items, ticks, strict=True) if ticked))

    def _list_items(self, title: str) -> None:
        self.items.clear()
        for item in self._rubrics[title].items:
            entry = QListWidgetItem(_item_text(item))
            entry.setCheckState(Qt.CheckState.Checked)
            self.items.addItem(entry)
        self._show_total()

    def _show_total(self) -> None:
        items = self.rubric.items
        self.total.setText(tr("Out of {worth}", worth=score_text(sum(item.worth for item in items))))
        self.accept_button.setEnabled(bool(items))


def _item_text(item: Item) -> str:
    if item.levels:
        return tr("{name}  ·  by eye, worth {worth}", name=item.name, worth=score_text(item.worth))
    return tr("{name}  ·  rule, worth {worth}", name=item.name, worth=score_text(item.worth))


class FirstRubric(Notice):
    """The strip that stands above a class for as long as one of its problems has nothing to mark by."""

    def __init__(self, session: ClassSession, actions: ClassActions) -> None:
        super().__init__("written", tr("Choose a &Rubric…"))
        self._session = session
        self.setProperty("role", "card")
        self.icon.set_icon("written", Tone.ACCENT)
        self.button.setProperty("role", "primary")
        self.tests_button = QPushButton(tr("I Have Tests…"), autoDefault=True)
        self.make_button = QPushButton(tr("Make Tests…"), autoDefault=True)
        self.row.addWidget(self.tests_button)
        self.row.addWidget(self.make_button)
        self.button.clicked.connect(self.choose)
        self.tests_button.clicked.connect(actions.problem_folder.trigger)
        session.changed.connect(self._refresh)

    def choose(self) -> None:
        if (problem := self._session.snapshot.empty_problem) is not None:
            dialog = RubricDialog(self.window())
            dialog.accepted.connect(lambda: self._use(problem, dialog.rubric))
            dialog.open()

    def _refresh(self) -> None:
        problem = self._session.snapshot.empty_problem
        words = tr("“{name}” has nothing to mark by yet. Choose a rubric, or drop your tests here.")
        self.set_text("" if problem is None else words.format(name=one_line(problem, 40)))
        self.setEnabled(self._session.task is None)

    def _use(self, problem: str, rubric: Rubric) -> None:
        session, title = self._session, self._session.snapshot.title
        session.request(
            lambda: _saved(rubric, title),
            lambda folder: session.take_in(ClassInputs(), [Tests(problem, folder)], vetted=True),
            lambda why: session.failed.emit(tr("The rubric was not saved."), why),
        )


def _saved(rubric: Rubric, title: str) -> Path:
    """Makes a problem's folder for it, beside the teacher's classes."""
    stem = safe_stem(tr("{title} rubric", title=title), "rubric")
    names = (f"{stem} {number}" if number > 1 else stem for number in count(1))
    folder = next(path for name in names if not (path := class_file.classes_folder() / name).exists())
    try:
        folder.mkdir(parents=True)
    except OSError as error:
        raise not_saved(folder, error) from None
    writing.write(folder / RUBRIC_FILE, rubric)
    return folder
