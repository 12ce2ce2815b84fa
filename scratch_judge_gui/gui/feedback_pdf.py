"""The program of the worker that sets feedback pages as a PDF, with the computer's own fonts.

It is sent a title and a language's code, then each pupil's name and parts, and then None, which it answers with
the file's bytes.
"""

import os
import sys

from PySide6.QtCore import QBuffer, QLocale, QMarginsF, QRectF, QSizeF, Qt
from PySide6.QtGui import QFont, QGuiApplication, QPageLayout, QPageSize, QPainter, QPdfWriter, QTextDocument

from scratch_judge_gui.gui.widgets.fonts import prefer_fonts_for
from scratch_judge_gui.workers.process import Parent

_DOTS_AN_INCH = 96
_MARGIN_MILLIMETRES = 14
_FOOT = 24
_GAP = 11
_TEXT_PIXELS = 14
_COUNTRIES_OF_LETTER_PAPER = (QLocale.Country.UnitedStates, QLocale.Country.Canada, QLocale.Country.Mexico)
# It has the pages' own mark, so that a PDF saved among the hand-ins is not taken for a pupil's.
_METADATA = b"""<x:xmpmeta xmlns:x="adobe:ns:meta/"><!-- <meta name="generator" content="Scratch Judge"> -->
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"/></x:xmpmeta>"""


class Booklet:
    """A PDF in the making, in which each pupil starts a new sheet."""

    def __init__(self, title: str) -> None:
        self._file = QBuffer()
        self._file.open(QBuffer.OpenModeFlag.WriteOnly)
        self._writer = writer = QPdfWriter(self._file)
        is_letter = QLocale.system().territory() in _COUNTRIES_OF_LETTER_PAPER
        writer.setPageSize(QPageSize(QPageSize.PageSizeId.Letter if is_letter else QPageSize.PageSizeId.A4))
        writer.setPageMargins(QMarginsF(*[_MARGIN_MILLIMETRES] * 4), QPageLayout.Unit.Millimeter)
        writer.setResolution(_DOTS_AN_INCH)
        writer.setTitle(title)
        writer.setCreator("Scratch Judge")
        writer.setDocumentXmpMetadata(_METADATA)
        self._painter = QPainter(writer)
        self._font = QFont(QGuiApplication.font())
        self._font.setPixelSize(_TEXT_PIXELS)
        self._width, self._height = writer.width(), writer.height() - _FOOT
        self._is_blank = True
        self._top = 0.0

    def add(self, name: str, parts: list[str]) -> None:
        """A part is split between sheets only if it is longer than one."""
        self._turn(name)
        for part in parts:
            document = self._document(part)
            height = document.size().height()
            if self._top and self._top + height > self._height:
                self._turn(name)
            if height > self._height:
                document.setPageSize(QSizeF(self._width, self._height))
                for sheet in range(document.pageCount()):
                    if sheet:
                        self._turn(name)
                    self._paint(document, sheet * self._height)
                height = self._height
            else:
                self._paint(document, 0)
            self._top += height + _GAP

    def finish(self) -> bytes:
        self._painter.end()
        return bytes(self._file.data().data())

    def _document(self, html: str) -> QTextDocument:
        document = QTextDocument()
        document.documentLayout().setPaintDevice(self._writer)
        document.setDefaultFont(self._font)
        document.setDocumentMargin(0)
        document.setHtml(html)
        document.setTextWidth(self._width)
        return document

    def _paint(self, document: QTextDocument, start: float) -> None:
        self._painter.save()
        self._painter.translate(0, self._top - start)
        document.drawContents(self._painter, QRectF(0, start, self._width, self._height))
        self._painter.restore()

    def _turn(self, name: str) -> None:
        """Every sheet has its pupil's name, so that a printed pile can be shared out."""
        if not self._is_blank:
            self._writer.newPage()
        self._is_blank, self._top = False, 0.0
        self._painter.setFont(self._font)
        self._painter.setPen(Qt.GlobalColor.darkGray)
        corner = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignBottom
        self._painter.drawText(QRectF(0, self._height, self._width, _FOOT), corner, name)


def serve_pdf(readings_address: str) -> None:
    parent = Parent(readings_address)
    if sys.platform == "linux":
        os.environ["QT_QPA_PLATFORM"] = "offscreen"  # There may be no display.
    else:
        os.environ.pop("QT_QPA_PLATFORM", None)  # Only the system's own platform finds its fonts.
        os.environ["QT_MAC_DISABLE_FOREGROUND_APPLICATION_TRANSFORM"] = "1"
    _application = QGuiApplication([])
    title, language = parent.receive()
    prefer_fonts_for(language)
    booklet = Booklet(title)
    while (pupil := parent.receive()) is not None:
        booklet.add(*pupil)
        parent.send(None)
    parent.send(booklet.finish())
    parent.receive()  # Until the parent hangs up.


if __name__ == "__main__":
    serve_pdf(sys.argv[1])
