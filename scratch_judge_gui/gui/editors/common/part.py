"""One part of an editor: the widget for one kind of test, which knows nothing of the frame around it."""

from typing import Any, TypeAlias

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from scratch_judge_gui.gui.editors.common.draft import BaseDraft
from scratch_judge_gui.gui.editors.common.fields import Vocabulary
from scratch_judge_gui.gui.editors.common.saving import BaseSaving

Menus: TypeAlias = dict[str, list[list[QAction]]]


class EditorPart(QWidget):
    """The parts of one editor share its solution and its folder. Each has its own files, and its own undo."""

    title: str  # on its tab, where there are several
    draft: BaseDraft[Any, Any]
    saving: BaseSaving[Any]

    def menus(self) -> Menus:
        """They are in the menu bar while the part is on show."""
        return {}

    def use_names(self, vocabulary: Vocabulary) -> None:
        """Takes the names in the solution, whenever that has been read."""

    def await_folder(self) -> None:
        """A folder is being read, which would undo any change. The draft's next change ends that."""

    def finish_typing(self) -> None:
        """For text that is on show, but not yet in the draft."""

    def shut_down(self) -> None:
        """Returns when its work in the background is over."""
