"""Asking the teacher something, without waiting for the answer."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QMessageBox, QWidget

from scratch_judge_gui.gui import plain_text


def ask(parent: QWidget, text: str, answers: Mapping[str, Callable[[], object] | None]) -> QMessageBox:
    """The last answer must be the harmless one: Enter and Esc both give it."""
    box = QMessageBox(parent)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.setIcon(QMessageBox.Icon.Question)
    box.setWindowTitle(box.tr("Scratch Judge"))
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(plain_text.shorten(text, plain_text.MAX_MESSAGE))
    *others, harmless = answers
    effects: dict[QAbstractButton, Callable[[], object] | None] = {
        box.addButton(words, QMessageBox.ButtonRole.AcceptRole): answers[words] for words in others
    }
    way_out = box.addButton(harmless, QMessageBox.ButtonRole.RejectRole)
    effects[way_out] = answers[harmless]
    box.setDefaultButton(way_out)
    box.setEscapeButton(way_out)

    def follow() -> None:
        if effect := effects.get(box.clickedButton()):
            effect()

    box.finished.connect(follow)
    box.open()
    return box
