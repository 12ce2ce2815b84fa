"""Choosing a project or a folder. The dialogs open beside the given path, and return at once."""

from collections.abc import Callable, Mapping
from pathlib import Path

from PySide6.QtCore import QStandardPaths, Qt
from PySide6.QtWidgets import QFileDialog, QHeaderView, QTreeView, QWidget

from scratch_judge_gui.messages import tr


def ask_for_project(parent: QWidget, title: str, beside: Path | None, use: Callable[[Path], None]) -> None:
    projects = tr("Scratch projects (*.sb3 *.sb2 *.sb *.json)")
    ask_for_file(parent, title, projects, beside, use)


def ask_for_folder(parent: QWidget, title: str, beside: Path | None, use: Callable[[Path], None]) -> None:
    dialog = _dialog(parent, title, beside, use)
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    dialog.setOption(QFileDialog.Option.ShowDirsOnly)
    dialog.open()


def ask_for_file(parent: QWidget, title: str, kind: str, beside: Path | None, use: Callable[[Path], None]) -> None:
    """`kind` is a filter, such as "Zips (*.zip)"."""
    dialog = _dialog(parent, title, beside, use)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.setNameFilters(list(dict.fromkeys([kind, tr("All files (*)")])))
    dialog.open()


def ask_where_to_save(
    parent: QWidget, title: str, suffixes: Mapping[str, str], suggested: Path, use: Callable[[Path], None]
) -> None:
    """`suffixes` has one, without its dot, for each filter. `suggested` has none."""
    first = next(iter(suffixes.values()))
    dialog = _dialog(parent, title, suggested, use)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setNameFilters(list(suffixes))
    dialog.setDefaultSuffix(first)
    dialog.filterSelected.connect(lambda kind: dialog.setDefaultSuffix(suffixes.get(kind, first)))
    dialog.selectFile(f"{suggested.name}.{first}")
    dialog.open()


def _dialog(parent: QWidget, title: str, beside: Path | None, use: Callable[[Path], None]) -> QFileDialog:
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    dialog = QFileDialog(parent, title, str(beside.parent) if beside else documents)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    if files := dialog.findChild(QTreeView):  # Qt's own dialog, whose columns are cut for English.
        files.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        files.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        files.header().setStretchLastSection(False)
    dialog.fileSelected.connect(lambda name: use(Path(name)))
    return dialog
