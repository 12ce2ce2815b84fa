"""The Help menu's two pages."""

from PySide6.QtCore import QCoreApplication, QSize, Qt
from PySide6.QtWidgets import QMessageBox, QWidget

from scratch_judge_gui.gui import icons
from scratch_judge_gui.version import __version__


def show_help(parent: QWidget) -> None:
    text = QCoreApplication.translate(
        "Help",
        "<h3>The test folder</h3>"
        "<p>Each test point is two plain text files: <b>1.in</b> holds the input and <b>1.out</b> the expected output. "
        "Then come <b>2.in</b> and <b>2.out</b>, and so on.</p>"
        "<h3>Input and output</h3>"
        "<p>If the project asks questions, each line of the input answers one. Otherwise the lines go into its list "
        "named <b>input</b>. The output is its list named <b>output</b>, or else what it says.</p>"
        "<h3>Games and drawings</h3>"
        "<p>Choose <b>Game Tests</b> to say what the player does and what must happen then. It needs no code.</p>"
        "<h3>Verdicts</h3>"
        "<table cellpadding='3'>"
        "<tr><td><b>AC</b></td><td>The output is as expected.</td></tr>"
        "<tr><td><b>WA</b></td><td>A line is wrong, missing or extra, or a check failed.</td></tr>"
        "<tr><td><b>TLE</b></td><td>The project did not finish within the time limit.</td></tr>"
        "<tr><td><b>MLE</b></td><td>The project needed more than the memory limit.</td></tr>"
        "<tr><td><b>RE</b></td><td>The project could not go on. The details say why.</td></tr>"
        "</table>"
        "<h3>Finding the mistake</h3>"
        "<p>Double-click a point to see the block that went wrong, and to step back from it.</p>",
    )
    _show(parent, QCoreApplication.translate("Help", "How It Works"), text)


def show_about(parent: QWidget) -> None:
    text = QCoreApplication.translate(
        "Help",
        "<h3>Scratch Judge {version}</h3>"
        "<p>A grader for Scratch projects. It works offline, and sends nothing anywhere.</p>"
        "<p>Free software under the MIT licence. It uses Qt and PySide6 under the LGPL.</p>"
        "<p>Scratch is a project of the Scratch Foundation, which has no part in this program.</p>",
    )
    _show(parent, QCoreApplication.translate("Help", "About Scratch Judge"), text.format(version=__version__))


def _show(parent: QWidget, title: str, markup: str) -> None:
    box = QMessageBox(parent)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.setWindowTitle(title)
    box.setIconPixmap(icons.application_icon().pixmap(QSize(64, 64)))
    box.setTextFormat(Qt.TextFormat.RichText)
    box.setText(markup)
    box.open()
