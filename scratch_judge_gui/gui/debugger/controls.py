"""Everything the teacher can ask of the debugger. Each key has Ctrl or is one that no Scratch project can see."""

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenuBar


class Controls(QObject):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        add = self._add
        self.play = add(self.tr("&Play"), self.tr("Play or pause"), "F5")
        self.escape = add(self.tr("Pause"), self.tr("Pause"), "Esc")
        self.slower = add(self.tr("S&lower"), self.tr("Play slower"), "Ctrl+PgDown")
        self.faster = add(self.tr("&Faster"), self.tr("Play faster"), "Ctrl+PgUp")
        self.green_flag = add(self.tr("&Green Flag"), self.tr("Start the project"), "Ctrl+G")
        self.stop_sign = add(self.tr("S&top Sign"), self.tr("Stop all of the project’s scripts"), "Ctrl+T")
        self.mute = add(self.tr("&Mute"), self.tr("Turn the sound off or on"), "Ctrl+M")
        self.close = add(self.tr("&Close"), self.tr("Close this window"), "Ctrl+W")

        self.step = add(self.tr("&Step"), self.tr("Run one block"), "Ctrl+Right")
        self.back = add(self.tr("&Back"), self.tr("Undo one block"), "Ctrl+Left")
        self.over = add(self.tr("&Over"), self.tr("Go to this script’s next block, past a custom block"), "Ctrl+Down")
        self.out = add(self.tr("O&ut"), self.tr("Finish this custom block"), "Ctrl+Up")
        self.frame = add(self.tr("&Frame"), self.tr("Go on to the next picture of the stage"), "Ctrl+Shift+Right")
        self.frame_back = add(self.tr("Frame Bac&k"), self.tr("Go back one picture of the stage"), "Ctrl+Shift+Left")
        self.restart = add(self.tr("&Restart"), self.tr("Go to the start of the run"), "Ctrl+Home")
        self.end = add(self.tr("&End"), self.tr("Go to the end of the run"), "Ctrl+End")
        self.fault = add(self.tr("Show What Went &Wrong"), self.tr("Go back to the moment it went wrong"), "F8")
        self.last_change = add(
            self.tr("&Last Change"), self.tr("Go to when the selected variable or item last changed"), "Ctrl+L"
        )

        self.breakpoint = add(self.tr("&Set or Remove"), self.tr("Pause whenever the lit block runs"), "F9")
        self.next_breakpoint = add(self.tr("Go to &Next"), self.tr("Go to the next breakpoint"), "Ctrl+B")
        self.last_breakpoint = add(self.tr("Go to &Previous"), self.tr("Go back to a breakpoint"), "Ctrl+Shift+B")
        self.clear_breakpoints = add(self.tr("&Remove All"), self.tr("Remove every breakpoint"), "Ctrl+Shift+F9")

        self.counts = add(self.tr("Run &Counts"), self.tr("Show how often each block ran in the whole run"), "Ctrl+K")
        self.zoom_in = add(self.tr("&Larger Blocks"), self.tr("Make the blocks larger"), "Ctrl++", "Ctrl+=")
        self.zoom_out = add(self.tr("&Smaller Blocks"), self.tr("Make the blocks smaller"), "Ctrl+-")
        self.reset_zoom = add(self.tr("&Normal Blocks"), self.tr("Give the blocks their first size"), "Ctrl+0")
        self.mute.setCheckable(True)
        self.counts.setCheckable(True)

    @property
    def for_free_play(self) -> list[QAction]:
        return [self.green_flag, self.stop_sign, self.mute]

    @property
    def needing_a_run(self) -> list[QAction]:
        return [action for action in self.findChildren(QAction) if action not in (self.close, self.escape)]

    def menu_bar(self) -> QMenuBar:
        bar = QMenuBar()
        menus = {
            self.tr("&Run"): [[self.play, self.slower, self.faster], self.for_free_play, [self.close]],
            self.tr("&Go"): [
                [self.step, self.back, self.over, self.out],
                [self.frame, self.frame_back, self.restart, self.end],
                [self.fault, self.last_change],
            ],
            self.tr("&Breakpoints"): [
                [self.breakpoint, self.clear_breakpoints],
                [self.next_breakpoint, self.last_breakpoint],
            ],
            self.tr("&View"): [[self.counts], [self.zoom_in, self.zoom_out, self.reset_zoom]],
        }
        for title, groups in menus.items():
            menu = bar.addMenu(title)
            menu.setToolTipsVisible(True)
            for group in groups:
                menu.addSeparator()
                menu.addActions(group)
        return bar

    def _add(self, text: str, tip: str, *keys: str) -> QAction:
        action = QAction(text, self)
        action.setShortcuts([QKeySequence(key) for key in keys])
        action.setToolTip(f"{tip} ({action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)})")
        return action
