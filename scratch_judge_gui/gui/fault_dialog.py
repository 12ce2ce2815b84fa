"""Shows the report of a fault in the program, for the teacher to copy."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontDatabase, QGuiApplication
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QPlainTextEdit, QVBoxLayout

from scratch_judge_gui.gui import theme
from scratch_judge_gui.gui.plain_text import PlainLabel

_MOST_LINES = 2000


class FaultDialog(QDialog):
    def __init__(self, log: Path | None) -> None:
        super().__init__()
        advice = self.tr(
            "What you just did may not have worked. You can go on, or start the program again. "
            "To get the fault mended, copy this report and send it to whoever gave you the program. "
            "It may hold the names of files and pupils, so read it first."
        )
        saved = self.tr("It is also in {path}").format(path=log) if log else self.tr("It could not be saved.")
        self.where = PlainLabel(saved)
        self.where.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.report = QPlainTextEdit(readOnly=True, tabChangesFocus=True, maximumBlockCount=_MOST_LINES)
        self.report.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.report.setAccessibleName(self.tr("The report"))
        buttons = QDialogButtonBox()
        self.copy_button = buttons.addButton(self.tr("&Copy the Report"), QDialogButtonBox.ButtonRole.ActionRole)
        self.copy_button.clicked.connect(self._copy)
        buttons.addButton(self.tr("Close"), QDialogButtonBox.ButtonRole.RejectRole)
        buttons.rejected.connect(self.reject)

        heading = PlainLabel(self.tr("Scratch Judge met a fault of its own."), bold=True, scale=1.2)
        explanation = PlainLabel(advice)
        column = QVBoxLayout(self)
        column.setSpacing(theme.GAP)
        for label in (explanation, self.where):
            label.setWordWrap(True)
        for part in (heading, explanation, self.report, self.where, buttons):
            column.addWidget(part)
        self.setWindowTitle(self.tr("Scratch Judge"))
        self.setModal(True)  # Otherwise a dialog that is already open would block it.
        self.resize(680, 420)
        self.copy_button.setFocus()

    def add(self, report: str) -> None:
        self.report.appendPlainText(report)

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(self.report.toPlainText())
        self.copy_button.setText(self.tr("&Copied"))
