"""Gathers all that a window says, to the eye or to a screen reader."""

from unittest.mock import patch

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetrics, QPainter, QTextDocumentFragment
from PySide6.QtWidgets import QAbstractItemView, QComboBox, QMenu, QTabBar, QTableView, QTextEdit, QWidget

_PROPERTIES = "text title windowTitle toolTip placeholderText accessibleName accessibleDescription prefix suffix"
_Role = Qt.ItemDataRole
_ROLES = _Role.DisplayRole, _Role.ToolTipRole, _Role.AccessibleTextRole, _Role.AccessibleDescriptionRole


def visible_text(window: QWidget) -> set[str]:
    """With its menus, also those that are closed."""
    widgets = [window, *(each for each in window.findChildren(QWidget) if each.isVisible() or isinstance(each, QMenu))]
    texts = [*_painted(window), *(text for widget in widgets for text in _said_by(widget))]
    return {_plain(text) for text in texts if isinstance(text, str) and text}


def _plain(text):
    is_markup = text.startswith(("<p", "<h3"))
    return QTextDocumentFragment.fromHtml(text).toPlainText() if is_markup else text.replace("&", "")


def _painted(window):
    """Each text whole. Where a "…" cuts it depends on fonts and layout, and may be inside a user's own word."""
    texts, draw = [], QPainter.drawText

    def note(painter, *arguments):
        texts.extend(arguments)
        return draw(painter, *arguments)

    with patch.object(QPainter, "drawText", note), patch.object(QFontMetrics, "elidedText", lambda _, text, *__: text):
        window.grab()
    return texts


def _said_by(widget):
    yield from map(widget.property, _PROPERTIES.split())
    for action in widget.actions():
        yield from (action.text(), action.statusTip())
    if isinstance(widget, QTabBar):
        for at in range(widget.count()):
            yield from (widget.tabText(at), widget.tabToolTip(at))
    elif isinstance(widget, QComboBox):
        yield from map(widget.itemText, range(widget.count()))
    elif isinstance(widget, QTextEdit):
        yield widget.toPlainText()
    elif isinstance(widget, QTableView):
        model = widget.model()
        for column in range(model.columnCount()):
            yield from (model.headerData(column, Qt.Orientation.Horizontal, role) for role in _ROLES)
            yield from (model.index(row, column).data(role) for row in range(model.rowCount()) for role in _ROLES)
    elif isinstance(widget, QAbstractItemView) and not widget.inherits("QHeaderView"):
        yield from _below(widget.model(), widget.rootIndex())


def _below(model, parent):
    row = 0
    while (index := model.index(row, 0, parent)).isValid():
        yield from map(index.data, _ROLES)
        yield from _below(model, index)
        row += 1
