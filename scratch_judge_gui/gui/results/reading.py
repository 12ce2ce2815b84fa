"""How a pupil was read: what the project showed, with the answer marked inside it."""

import html

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QFrame, QTextBrowser

from scratch_judge_gui.classroom.reviews import marked_pieces
from scratch_judge_gui.gui.widgets import theme
from scratch_judge_gui.gui.widgets.layout import column
from scratch_judge_gui.gui.widgets.plain_text import PlainLabel, visible
from scratch_judge_gui.gui.widgets.theme import Tone
from scratch_judge_gui.messages import tr, translated
from scratch_judge_gui.problem.answers.reading import Reading, ShownText


class ReadingView(QFrame):
    """The answer stands in brackets and in bold, so that it is seen without colour and heard in a screen reader."""

    def __init__(self) -> None:
        super().__init__()
        self._reading: Reading | None = None
        self.setProperty("role", "card")
        self.description = PlainLabel(muted=True, wrap=True)
        self.shown = QTextBrowser(openLinks=False)
        self.shown.setTabChangesFocus(True)
        self.shown.setAccessibleName(tr("What the project showed"))
        self.shown.setFrameShape(QFrame.Shape.NoFrame)
        self.shown.setMinimumHeight(self.fontMetrics().height() + 4)
        self.shown.document().setDocumentMargin(0)
        margins = theme.GAP, 4, theme.GAP, 4
        column(self.description, (self.shown, 1), on=self, margins=margins, spacing=2)
        self.hide()

    def show_reading(self, reading: Reading | None) -> None:
        self._reading = reading
        self.setVisible(reading is not None)
        if reading:
            self.description.setText(translated(reading.description))
            first = next((each for each in reading.shown if each.marks), None)
            lines = [_as_html(each, is_first=each is first) for each in reading.shown]
            self.shown.setHtml("".join(lines) or html.escape(tr("(it says nothing, and shows no result)")))
            self.shown.scrollToAnchor("answer")

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange and self._reading:
            self.show_reading(self._reading)


def _as_html(shown: ShownText, *, is_first: bool) -> str:
    ground, name = theme.wash(Tone.ACCENT, 0.22).name(), ' name="answer"' * is_first
    words = ""
    for text, is_answer in marked_pieces(shown):
        escaped = html.escape(visible(text))
        words += f'<a{name}><b style="background: {ground}">[{escaped}]</b></a>' if is_answer else escaped
    line = f"<i>{html.escape(visible(shown.holder))}:</i> {words}" if shown.holder else f"“{words}”"
    return f'<p style="margin: 1px 0; white-space: pre-wrap">{line}</p>'
