"""Saving the gradebook, a platform's sheet, the feedback pages or a copy of the class, and saying where they are."""

import threading
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar

from PySide6.QtCore import QLocale, QStandardPaths, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QCheckBox, QPushButton

from scratch_judge_gui.classroom.exports import ColumnUnclear, assignment_columns, export, fill_in
from scratch_judge_gui.files.names import safe_stem
from scratch_judge_gui.gui.classroom.session import ClassSession, Task
from scratch_judge_gui.gui.classroom.wording import unmarked_text
from scratch_judge_gui.gui.widgets import file_dialogs, plain_text
from scratch_judge_gui.gui.widgets.dialogs import ThemedDialog, ask, ask_for_choice
from scratch_judge_gui.gui.widgets.notice import Notice
from scratch_judge_gui.gui.widgets.plain_text import PlainLabel
from scratch_judge_gui.gui.widgets.theme import Tone
from scratch_judge_gui.languages import load_language
from scratch_judge_gui.messages import joined, speaking, tr, tr_count

_Result = TypeVar("_Result")
_Step = Callable[[], object]


class _Wishes(NamedTuple):
    """What the teacher last asked of the feedback."""

    hints: bool = True
    pdf: bool = True
    zips: bool = False


class HandingBack(Notice):
    """It is itself the strip that tells what was saved last. `language` is a code, or empty for the window's."""

    def __init__(self, session: ClassSession) -> None:
        super().__init__("accepted", tr("&Open"), two_lines=True)
        self._session = session
        self._saved: Path | None = None
        self._wishes = _Wishes()
        self.language = ""
        self.folder_button = QPushButton(tr("Show the Folder"), autoDefault=True)
        dismiss = QPushButton(tr("Close"), autoDefault=True)
        self.setProperty("role", "card")
        self.icon.set_icon("accepted", Tone.GOOD)
        self.row.addWidget(self.folder_button)
        self.row.addWidget(dismiss)
        self.button.clicked.connect(lambda: self._open(self._saved))
        self.folder_button.clicked.connect(lambda: self._open(self._saved and self._saved.parent))
        dismiss.clicked.connect(self.hide)
        session.opened.connect(self.hide)
        for outdating in (session.taken_in, session.marked):
            outdating.connect(lambda *_: self.hide())

    def warn_first(self, review: _Step, mark_by_eye: _Step, go_on: _Step) -> None:
        """Tells in turn of each kind of mark that is not final, with the way to it, and goes on if the teacher does."""
        snapshot = self._session.snapshot
        reviews, pending, changed = len(snapshot.reviews), len(snapshot.pending), len(snapshot.changed_since_seen)
        in_doubt = tr_count(
            "{count} hand-in still needs your eye. Until you decide, its tests in doubt earn nothing.",
            "{count} hand-ins still need your eye. Until you decide, their tests in doubt earn nothing.",
            reviews,
        )
        unmarked = tr_count(
            "{count} hand-in has items that you have not marked by eye. Its score stays pending.",
            "{count} hand-ins have items that you have not marked by eye. Their scores stay pending.",
            pending,
        )
        warnings = (
            (reviews, in_doubt, {tr("&Look First"): review}),
            (pending, unmarked, {tr("&Mark Them First"): mark_by_eye}),
            (changed, _changed_text(changed), {tr("&Look First"): mark_by_eye}),
        )
        for count, text, way in reversed(warnings):
            if count:
                go_on = partial(ask, self.window(), text, {tr("&Go On Anyway"): go_on, **way})
        go_on()

    def export(self, order: Sequence[str]) -> None:
        """`order` has the pupils' keys."""
        if (class_file := self._session.file) is None:
            return
        decimal_mark = "," if QLocale().decimalPoint() == "," else "."

        def save(path: Path) -> None:
            self._session.request(
                self._in_language(lambda: export(class_file.gradebook(order=order), path, decimal_mark)),
                lambda warnings: self._tell(tr("The gradebook is saved."), path, warnings=warnings),
                partial(self._complain, tr("The gradebook was not saved.")),
            )

        kinds = {tr("Excel workbook (*.xlsx)"): "xlsx", tr("CSV (*.csv)"): "csv"}
        suggested = self._beside().with_name(tr("{title} marks", title=self._stem()))
        file_dialogs.ask_where_to_save(self.window(), tr("Export the Gradebook"), kinds, suggested, save)

    def fill_in(self, shown_problem: str | None) -> None:
        def check(sheet: Path) -> None:
            # So that a wrong file is refused before anything more is asked.
            self._session.request(lambda: assignment_columns(sheet), lambda _: ask_which(sheet), self._not_filled)

        def ask_which(sheet: Path) -> None:
            names: list[str | None] = [None, *self._session.snapshot.problems]
            if len(names) == 2:
                ask_where(sheet, None)
                return
            every = tr("All: the average, or each in its own Canvas column")
            question, choices = tr("Which assignment’s scores are filled in?"), [name or every for name in names]
            self._choose(question, choices, lambda at: ask_where(sheet, names[at]), names.index(shown_problem))

        def ask_where(sheet: Path, problem: str | None) -> None:
            suggested = sheet.with_name(tr("{name} filled in", name=sheet.stem))
            title, kinds = tr("Save the Filled-in Sheet"), {tr("CSV (*.csv)"): "csv"}
            file_dialogs.ask_where_to_save(self.window(), title, kinds, suggested, partial(self._fill, sheet, problem))

        title = tr("Choose Moodle’s Grading Worksheet or Canvas’s Gradebook")
        file_dialogs.ask_for_file(self.window(), title, tr("CSV (*.csv)"), self._beside(), check)

    def write_feedback(self) -> None:
        dialog = ThemedDialog(self.window(), tr("What Goes into the Feedback"), tr("Choose a &Place…"))
        hints = QCheckBox(tr("Give each pupil up to three &hints"))
        pdf = QCheckBox(tr("Also save the whole class as one P&DF, to print"))
        zips = QCheckBox(tr("Also save a &zip to upload to Moodle or Canvas"))
        for box, is_wanted in zip((hints, pdf, zips), self._wishes, strict=True):
            box.setChecked(is_wanted)
        words = PlainLabel(tr("Each pupil gets a page of their own."))
        for widget in (words, hints, pdf, zips, dialog.buttons):
            dialog.column.addWidget(widget)
        has_platform = any(pupil.platform_id for pupil in self._session.snapshot.pupils)
        zips.setVisible(has_platform)

        def ask_where() -> None:
            self._wishes = _Wishes(hints.isChecked(), pdf.isChecked(), has_platform and zips.isChecked())
            file_dialogs.ask_for_folder(self.window(), tr("Choose Where the Feedback Goes"), self._beside(), start)

        def start(parent: Path) -> None:
            folder = parent / tr("{title} feedback", title=self._stem())
            # In turn with the edits, so that the last comment is on its page.
            self._session.request(lambda: folder, self._write_pages, lambda _: None)

        dialog.accepted.connect(ask_where)
        dialog.open()

    def save_copy(self) -> None:
        if (class_file := self._session.file) is None:
            return

        def save(path: Path) -> None:
            self._session.request(
                lambda: class_file.save_copy(path),
                lambda _: self._tell(tr("A copy of the class is saved."), path, can_open=False),
                partial(self._complain, tr("The copy was not saved.")),
            )

        kinds, suggested = {tr("Classes (*.scjclass)"): "scjclass"}, self._beside().with_name(self._stem())
        file_dialogs.ask_where_to_save(self.window(), tr("Save a Copy of the Class"), kinds, suggested, save)

    def _fill(self, sheet: Path, problem: str | None, path: Path, column: str | None = None) -> None:
        if (class_file := self._session.file) is None:
            return

        def work() -> list[str] | ColumnUnclear:
            try:
                return fill_in(class_file.gradebook(), sheet, path, column, problem)
            except ColumnUnclear as unclear:
                return unclear

        def done(found: list[str] | ColumnUnclear) -> None:
            if isinstance(found, ColumnUnclear):
                question, columns = tr("Which assignment do the scores belong to?"), found.columns
                self._choose(question, columns, lambda at: self._fill(sheet, problem, path, columns[at]))
                return
            self._tell(tr("The sheet is filled in. Upload it as it is."), path)
            if found:
                self._complain(tr("The sheet is saved. Check this before you upload it:"), joined(found, "\n\n"))

        self._session.request(self._in_language(work), done, self._not_filled)

    def _write_pages(self, folder: Path) -> None:
        if (class_file := self._session.file) is None:
            return
        cancelled, total = threading.Event(), len(self._session.snapshot.pupils)
        written, wishes = [0], self._wishes

        def work() -> tuple[int, list[str]]:
            from scratch_judge_gui.classroom.feedback.bundle import save_bundle  # Jinja2 is slow to load.

            return save_bundle(
                class_file,
                folder,
                hints=wishes.hints,
                pdf=wishes.pdf,
                zips=wishes.zips,
                on_progress=lambda done, _: written.append(done),
                is_cancelled=cancelled.is_set,
            )

        def done(saved: tuple[int, list[str]]) -> None:
            pages, warnings = saved
            words = tr_count(
                "Feedback is saved for {done} of {count} pupil.",
                "Feedback is saved for {done} of {count} pupils.",
                total,
                done=pages,
            )
            self._tell(words, folder, is_folder=True)
            if warnings:
                self._complain(tr("The feedback is saved. Check this before you upload it:"), joined(warnings, "\n\n"))

        task = Task(tr("Writing feedback…"), lambda: (written[-1], total), cancelled.set)
        self._session.run_long(task, self._in_language(work), done, tr("The feedback was not all saved."))

    def _in_language(self, work: Callable[[], _Result]) -> Callable[[], _Result]:
        code = self.language

        def speak() -> _Result:
            with speaking(load_language(code) if code else None):
                return work()

        return speak

    def _choose(self, question: str, choices: Sequence[str], use: Callable[[int], None], first: int = 0) -> None:
        ask_for_choice(self.window(), tr("Fill In the Sheet"), question, choices, use, first)

    def _stem(self) -> str:
        return safe_stem(self._session.snapshot.title, "class")

    def _beside(self) -> Path:
        documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
        return self._saved or Path(documents, "_")

    def _tell(
        self, words: str, path: Path, *, is_folder: bool = False, can_open: bool = True, warnings: Sequence[str] = ()
    ) -> None:
        snapshot = self._session.snapshot
        if left := snapshot.unmarked:
            words += " " + unmarked_text(left)
        if reviews := len(snapshot.reviews):
            words += " " + tr_count(
                "{count} hand-in still needs your eye.", "{count} hand-ins still need your eye.", reviews
            )
        if pending := sum(mark.is_pending for mark in snapshot.marks.values()):
            words += " " + tr_count("{count} score is still pending.", "{count} scores are still pending.", pending)
        if stale := sum(mark.stale for mark in snapshot.marks.values()):
            words += " " + _changed_text(stale)
        self._saved = path
        self.button.setVisible(can_open)
        self.folder_button.setVisible(not is_folder)
        self.set_text(words, joined([*warnings, str(path)], "  ·  "))

    def _open(self, path: Path | None) -> None:
        if path and not QDesktopServices.openUrl(QUrl.fromLocalFile(str(path))):
            self._complain(tr("No program on this computer opens it. It is here:"), str(path))

    def _not_filled(self, why: str) -> None:
        self._complain(tr("The sheet was not filled in."), why)

    def _complain(self, what_happened: str, why: str) -> None:
        plain_text.show_problem(self.window(), what_happened, why)


def _changed_text(count: int) -> str:
    return tr_count(
        "{count} hand-in has changed since you marked it.",
        "{count} hand-ins have changed since you marked them.",
        count,
    )
