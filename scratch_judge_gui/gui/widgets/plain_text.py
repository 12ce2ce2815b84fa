"""Showing users' text as it is. Left alone, Qt reads `<b>` as markup and `&` as a shortcut.

A `Message` is translated on its way through.
"""

import html
from decimal import Decimal

from PySide6.QtCore import QLocale, QSize, Qt
from PySide6.QtGui import QFont, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QLineEdit, QMessageBox, QWidget

from scratch_judge_gui.messages import tr, translated

MAX_TOOLTIP = 600
MAX_MESSAGE = 1500


def shorten(text: str, limit: int) -> str:
    text = translated(text)
    return text if len(text) <= limit else text[:limit] + "…"


def visible(text: str) -> str:
    """Replaces the characters that have no shape, apart from the ordinary space."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else "⇥" if c == "\t" else f"‹U+{ord(c):04X}›" for c in text)


def number_text(number: float) -> str:
    return f"{number:.12g}".replace(".", QLocale().decimalPoint())


def decimal_text(number: float) -> str:
    """Never with an exponent, so that a small amount can be read and typed."""
    return format(Decimal(f"{number:.12g}"), "f").replace(".", QLocale().decimalPoint())


def tooltip(text: str) -> str:
    """Tooltips have no plain mode, so the text is escaped as markup."""
    return f'<p style="white-space: pre-wrap">{html.escape(shorten(text, MAX_TOOLTIP))}</p>' if text else ""


def menu_text(text: str) -> str:
    """For menus and buttons."""
    return translated(text).replace("&", "&&").replace("\t", " ").replace("\n", " ")


class PlainLabel(QLabel):
    def __init__(
        self, text: str = "", *, muted: bool = False, bold: bool = False, scale: float = 1, wrap: bool = False
    ) -> None:
        super().__init__(wordWrap=wrap)
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(text)
        if muted:
            self.setProperty("role", "muted")
        font = self.font()
        font.setPointSizeF(font.pointSizeF() * scale)
        if bold:
            font.setWeight(QFont.Weight.DemiBold)
        self.setFont(font)

    def setText(self, text: str) -> None:
        super().setText(translated(text))


class ElidedLabel(PlainLabel):
    """One line that never widens the window. The tooltip has what does not fit."""

    elide_mode = Qt.TextElideMode.ElideRight

    def setText(self, text: str) -> None:
        super().setText(shorten(text, MAX_TOOLTIP).replace("\n", " "))
        self.setToolTip(tooltip(text))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        area = self.contentsRect()
        with QPainter(self) as painter:
            painter.drawText(
                area, self.alignment(), self.fontMetrics().elidedText(self.text(), self.elide_mode, area.width())
            )


class TwoLineLabel(ElidedLabel):
    """It has a second line for what does not fit on the first."""

    def minimumSizeHint(self) -> QSize:
        return QSize(0, 2 * self.fontMetrics().lineSpacing())

    def paintEvent(self, event: QPaintEvent) -> None:
        area, metrics, flags = self.contentsRect(), self.fontMetrics(), self.alignment() | Qt.TextFlag.TextWordWrap
        # Wrapping leaves part of the first line empty.
        for room in (2, 1.7, 1.4, 1):
            text = metrics.elidedText(self.text(), self.elide_mode, int(room * area.width()))
            if metrics.boundingRect(area, flags, text).height() < 2.5 * metrics.lineSpacing():
                break
        with QPainter(self) as painter:
            painter.drawText(area, flags, text)


class TextField(QLineEdit):
    def __init__(self, name: str, placeholder: str = "", *, clearable: bool = False) -> None:
        super().__init__(placeholderText=placeholder, clearButtonEnabled=clearable)
        self.setAccessibleName(name)
        self.setProperty("role", "field")


def label_for(field: QWidget, text: str) -> PlainLabel:
    """A caption whose underlined letter leads to the field."""
    label = PlainLabel(text)
    label.setBuddy(field)
    return label


def message_box(parent: QWidget, icon: QMessageBox.Icon, text: str) -> QMessageBox:
    box = QMessageBox(icon, tr("Scratch Judge"), text, parent=parent)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.setTextFormat(Qt.TextFormat.PlainText)
    return box


def show_problem(parent: QWidget, what_happened: str, detail: str) -> None:
    """Opens a message over `parent`, and returns at once."""
    # One text for both parts: not every Qt applies the text format to the informative text.
    box = message_box(
        parent, QMessageBox.Icon.Warning, f"{translated(what_happened)}\n\n{shorten(detail, MAX_MESSAGE)}"
    )
    box.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    box.open()
