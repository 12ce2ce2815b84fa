"""One page of the manual, in the theme's colours, with pictures that fit."""

from PySide6.QtCore import Qt, QTimer, QUrl
from PySide6.QtGui import QFontDatabase, QImage, QResizeEvent, QTextCursor, QTextDocument
from PySide6.QtWidgets import QTextBrowser, QTextEdit

from scratch_judge_gui.gui.manual.pages import ManualPage
from scratch_judge_gui.gui.widgets import theme
from scratch_judge_gui.gui.widgets.theme import Tone
from scratch_judge_gui.messages import tr

_MARGIN = 20
_MOST_MARKS = 500


class PageView(QTextBrowser):
    def __init__(self, page: ManualPage) -> None:
        super().__init__(openLinks=False)
        self.page = page
        self._words = ""
        self._picture_width = 0
        self._refit = QTimer(self, singleShot=True, interval=100)
        self._refit.timeout.connect(self.redraw)
        self.setAccessibleName(tr("Page of the manual"))
        font = self.font()
        font.setPointSizeF(font.pointSizeF() * 1.15)
        self.setFont(font)

    def show_page(self, page: ManualPage) -> None:
        self.page = page
        self._picture_width = self._room()
        self.document().clear()  # Forgets the pictures, too.
        self.document().setDefaultStyleSheet(_style_sheet())
        self.setHtml(page.markup)
        self.document().setDocumentMargin(_MARGIN)
        self.mark(self._words)

    def redraw(self) -> None:
        bar = self.verticalScrollBar()
        share = bar.value() / max(bar.maximum(), 1)
        self.show_page(self.page)
        self.scroll_to(round(share * self._scroll_range()))

    def scroll_to(self, position: int) -> None:
        self._scroll_range()
        self.verticalScrollBar().setValue(position)

    def mark(self, words: str) -> None:
        self._words = words
        marks: list[QTextEdit.ExtraSelection] = []
        found = self.document().find(words)
        while not found.isNull() and len(marks) < _MOST_MARKS:
            mark = QTextEdit.ExtraSelection()
            mark.cursor = found  # type: ignore[attr-defined]
            mark.format.setBackground(theme.wash(Tone.WARNING, 0.35))  # type: ignore[attr-defined]
            marks.append(mark)
            found = self.document().find(words, found)
        self.setExtraSelections(marks)

    def find_first(self) -> bool:
        self.moveCursor(QTextCursor.MoveOperation.Start)
        return self.find(self._words)

    def loadResource(self, kind: int, name: QUrl | str) -> object:
        """Qt would enlarge or shrink a picture coarsely as it paints, so it gets one of the right size."""
        place = self.page.follow(QUrl(name).toString())
        if kind != QTextDocument.ResourceType.ImageResource.value or place is None:
            return None
        picture, density = QImage(str(place[0])), self.devicePixelRatioF()
        if picture.isNull():
            return None
        width = round(min(picture.width(), self._picture_width) * density)
        picture = picture.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
        picture.setDevicePixelRatio(density)
        return picture

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._room() != self._picture_width and "<img" in self.page.markup:
            self._refit.start()

    def _room(self) -> int:
        return max(self.width() - self.verticalScrollBar().sizeHint().width() - 2 * _MARGIN - 8, 100)

    def _scroll_range(self) -> int:
        self.document().size()  # Qt lays a long page out bit by bit, unless it is asked for the size.
        return self.verticalScrollBar().maximum()


def _style_sheet() -> str:
    line, faint = theme.wash(Tone.MUTED, 0.3).name(), theme.wash(Tone.MUTED, 0.09).name()
    fixed = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont).family()
    return f"""
        h1 {{ margin-top: 0; margin-bottom: 10px; }}
        h2, h3 {{ margin-top: 22px; margin-bottom: 6px; }}
        p, ul, ol {{ margin-top: 8px; margin-bottom: 8px; }}
        li {{ margin-bottom: 4px; }}
        a {{ color: {theme.colour(Tone.ACCENT).name()}; }}
        code, pre {{ font-family: Consolas, Menlo, "{fixed}"; }}
        code {{ background-color: {faint}; }}
        pre {{ white-space: pre-wrap; margin: 0; }}
        table {{ border-collapse: collapse; margin-top: 8px; margin-bottom: 8px; }}
        th, td {{ border: 1px solid {line}; padding: 5px 8px; }}
        th {{ background-color: {faint}; text-align: left; }}
        td.code {{ background-color: {faint}; border: none; padding: 10px; }}
    """
