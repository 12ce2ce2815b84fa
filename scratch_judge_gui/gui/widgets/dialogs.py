"""Dialogs that ask the teacher something, and return at once."""

from collections.abc import Callable, Mapping, Sequence

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QAbstractButton, QComboBox, QDialog, QDialogButtonBox, QLineEdit, QMessageBox, QWidget

from scratch_judge_gui.gui.widgets import plain_text, theme
from scratch_judge_gui.gui.widgets.layout import column
from scratch_judge_gui.gui.widgets.plain_text import PlainLabel
from scratch_judge_gui.messages import tr


class ThemedDialog(QDialog):
    """A dialog in the program's own look. Fill `column`, and end it with `buttons`."""

    def __init__(self, parent: QWidget, title: str, accept_text: str) -> None:
        super().__init__(parent)
        self._body = QWidget()
        self.column = column(on=self._body, margins=4, spacing=theme.MARGIN)
        self.buttons = QDialogButtonBox()
        self.accept_button = self.buttons.addButton(accept_text, QDialogButtonBox.ButtonRole.AcceptRole)
        self.accept_button.setProperty("role", "primary")
        self.cancel_button = self.buttons.addButton(tr("Cancel"), QDialogButtonBox.ButtonRole.RejectRole)
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)
        column(self._body, on=self)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._body.setStyleSheet(theme.style_sheet())

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and self.layout():
            self._body.setStyleSheet(theme.style_sheet())


def ask(parent: QWidget, text: str, answers: Mapping[str, Callable[[], object] | None]) -> QMessageBox:
    """Asks, and does what goes with the answer. The last must be the harmless one: Enter and Esc both give it."""
    box = plain_text.message_box(parent, QMessageBox.Icon.Question, plain_text.shorten(text, plain_text.MAX_MESSAGE))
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


def ask_for_name(parent: QWidget, title: str, question: str, name: str, use: Callable[[str], object]) -> None:
    field = QLineEdit(name)
    field.setProperty("role", "field")
    field.selectAll()
    dialog = _dialog(parent, title, question, field)
    dialog.accept_button.setEnabled(bool(name))
    field.textChanged.connect(lambda text: dialog.accept_button.setEnabled(bool(text.strip())))
    dialog.accepted.connect(lambda: use(field.text()))


def ask_for_choice(
    parent: QWidget, title: str, question: str, choices: Sequence[str], use: Callable[[int], object], first: int = 0
) -> None:
    box = choice_box(question, 30)
    box.addItems(choices)
    box.setCurrentIndex(first)
    _dialog(parent, title, question, box).accepted.connect(lambda: use(box.currentIndex()))


def choice_box(name: str, characters: int) -> QComboBox:
    """A long entry does not widen it."""
    box = QComboBox(minimumContentsLength=characters)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    box.setAccessibleName(name)
    return box


def _dialog(parent: QWidget, title: str, question: str, field: QWidget) -> ThemedDialog:
    dialog = ThemedDialog(parent, title, tr("OK"))
    field.setAccessibleName(question)
    field.setMinimumWidth(340)
    for widget in (PlainLabel(question), field, dialog.buttons):
        dialog.column.addWidget(widget)
    dialog.open()
    field.setFocus()
    return dialog
