"""Small dialogs that ask for a name or a choice, and return at once."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from scratch_judge_gui.gui.editing.themed_dialog import ThemedDialog
from scratch_judge_gui.gui.plain_text import PlainLabel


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
    dialog = ThemedDialog(parent, title, field.tr("OK"))
    field.setAccessibleName(question)
    field.setMinimumWidth(340)
    for widget in (PlainLabel(question), field, dialog.buttons):
        dialog.column.addWidget(widget)
    dialog.open()
    field.setFocus()
    return dialog
