"""The one quiet line that tells of copied work. It names nobody, since the class may see the screen."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from scratch_judge_gui.gui.copies.session import CopiesSession, Editor
from scratch_judge_gui.gui.copies.window import CopiesWindow
from scratch_judge_gui.gui.widgets.buttons import link_button
from scratch_judge_gui.gui.widgets.layout import row
from scratch_judge_gui.gui.widgets.plain_text import ElidedLabel
from scratch_judge_gui.messages import tr, tr_count


class CopiesLine(QWidget):
    """Hidden until its `session` has been given a class."""

    def __init__(self, edit: Editor) -> None:
        super().__init__()
        self.session = CopiesSession(edit, self)
        self.label = ElidedLabel(muted=True, scale=0.9)
        self.label.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.button = link_button(tr("Similar Work…"), self.open_window)
        self.button.setFixedHeight(self.fontMetrics().height() + 6)
        self.button.setStyleSheet("padding: 0 6px")
        self.copies_window: CopiesWindow | None = None
        row((self.label, 1), self.button, on=self, margins=0)
        self.setFixedHeight(self.button.maximumHeight())
        self.session.changed.connect(self._refresh)
        self.hide()

    def open_window(self) -> None:
        self.copies_window = self.copies_window or CopiesWindow(self.window(), self.session)
        self.copies_window.show()
        self.copies_window.raise_()
        self.copies_window.activateWindow()

    def shut_down(self) -> None:
        self.session.shut_down()
        if self.copies_window:
            self.copies_window.shut_down()

    def _refresh(self) -> None:
        summary, problems = self._summary(), self.session.problems
        self.label.setText(f"{', '.join(problems)}: {summary}" if problems else summary)
        self.button.setVisible(any(each.groups or each.dismissed for each in self.session.findings))
        self.setVisible(self.session.file is not None)

    def _summary(self) -> str:
        findings = self.session.findings
        if groups := sum(len(each.groups) for each in findings):
            return tr_count(
                "{count} group of hand-ins is alike, and worth a look.",
                "{count} groups of hand-ins are alike, and worth a look.",
                groups,
            )
        if self.session.is_busy:
            return tr("Comparing the hand-ins…")
        if self.session.failure:
            return tr("The hand-ins could not be compared.")
        if any(each.dismissed for each in findings):
            return tr("None are alike, but for those you dismissed.")
        if findings and all(each.is_too_small for each in findings):
            return tr("No file is copied. The scripts are too short to compare.")
        return tr("No hand-ins are unusually alike.")
