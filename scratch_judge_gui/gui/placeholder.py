"""What stands in place of the table while there are no points: the next step, or why judging did not start."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QVBoxLayout, QWidget

from scratch_judge_gui.gui import plain_text, theme
from scratch_judge_gui.gui.icons import IconLabel
from scratch_judge_gui.gui.plain_text import PlainLabel
from scratch_judge_gui.gui.session import Phase, Session
from scratch_judge_gui.gui.theme import Tone


class Placeholder(QFrame):
    def __init__(self, session: Session, edit_button: QWidget) -> None:
        super().__init__()
        self._session, self.edit_button = session, edit_button
        self.setProperty("role", "card")
        self._icon = IconLabel("run", Tone.ACCENT, 48)
        self.title = PlainLabel(bold=True, scale=1.5)
        self.advice = PlainLabel(muted=True)
        self.advice.setWordWrap(True)
        self.advice.setFixedWidth(640)
        self.advice.setAlignment(Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignTop)

        column = QVBoxLayout(self)
        column.setSpacing(theme.GAP)
        column.addStretch(2)
        for widget in (self._icon, self.title, self.advice, edit_button):
            column.addWidget(widget, alignment=Qt.AlignmentFlag.AlignHCenter)
        column.addStretch(3)
        session.changed.connect(self._refresh)

    def _refresh(self) -> None:
        icon, title, advice = self._content()
        self._icon.set_icon(icon, Tone.WARNING if self._session.phase is Phase.FAILED else Tone.ACCENT)
        self.title.setText(title)
        self.advice.setText(plain_text.shorten(advice, plain_text.MAX_TOOLTIP))
        # Qt does not ask a centred label how tall its wrapped text is.
        self.advice.setMinimumHeight(0)
        self.advice.setMinimumHeight(self.advice.heightForWidth(self.advice.width()))

    def _content(self) -> tuple[str, str, str]:
        session = self._session
        if session.project is None:
            advice = self.tr("Drop the pupil’s .sb3 file on this window, or choose it above.")
            return "project", self.tr("Now open a project"), advice
        if session.folder is None:
            advice = self.tr(
                "It holds an input and the expected output for each point: 1.in and 1.out, 2.in and 2.out, and so on.\n"
                "For a game or a drawing, make its tests with Game Tests instead.\n"
                "Drop the folder on this window, or choose it above."
            )
            return "folder", self.tr("Now open a test folder"), advice
        if session.phase is Phase.LOADING:
            return "waiting", self.tr("Reading the project…"), ""
        if session.phase is Phase.FAILED:
            return "warning", self.tr("Judging could not start"), session.failure
        return "run", self.tr("Ready to judge"), self.tr("Press Run, or F5.")
