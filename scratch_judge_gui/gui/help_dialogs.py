"""What the Help menu opens."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QMainWindow, QMessageBox, QWidget

from scratch_judge_gui.gui.widgets import icons
from scratch_judge_gui.gui.widgets.plain_text import message_box
from scratch_judge_gui.messages import tr
from scratch_judge_gui.resources import MANUAL
from scratch_judge_gui.version import __version__


def show_help(parent: QWidget, page: str = "README.md") -> None:
    """Opens the manual at `page`, a file in docs/, or at its translation."""
    # Imported here, so that the program's start does not wait for the Markdown parser.
    from scratch_judge_gui.gui.manual.pages import in_window_language
    from scratch_judge_gui.gui.manual.window import ManualWindow

    shown = [window for window in parent.findChildren(ManualWindow) if window.isVisible()]
    (shown[0] if shown else ManualWindow(parent)).present(in_window_language(MANUAL / page))


def add_help_menu(window: QMainWindow, page: str) -> None:
    """F1 then opens the manual at the window's own page."""
    menu = window.menuBar().addMenu(tr("&Help"))
    action = menu.addAction(tr("&Manual"))
    action.setShortcut("F1")
    action.triggered.connect(lambda: show_help(window, page))


def show_about(parent: QWidget) -> None:
    text = tr(
        "<h3>Scratch Judge {version}</h3>"
        "<p>A grader for Scratch projects. It works offline, and sends nothing anywhere.</p>"
        "<p>Free software under the MIT licence. It uses Qt, PySide6 and pygame under the LGPL.</p>"
        "<p>Scratch is a project of the Scratch Foundation, which has no part in this program.</p>",
    )
    box = message_box(parent, QMessageBox.Icon.NoIcon, text.format(version=__version__))
    box.setWindowTitle(tr("About Scratch Judge"))
    box.setIconPixmap(icons.application_icon().pixmap(QSize(64, 64)))
    box.setTextFormat(Qt.TextFormat.RichText)
    licences = box.addButton(tr("&Licences"), QMessageBox.ButtonRole.ActionRole)
    licences.clicked.connect(lambda: show_help(parent, "licences.md"))
    box.setDefaultButton(box.addButton(QMessageBox.StandardButton.Close))
    box.open()
