"""Everything the teacher can ask of the debugger. Each key has Ctrl or is one that no Scratch project can see."""

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenuBar

from scratch_judge_gui.gui.widgets.buttons import Command, fill_menu
from scratch_judge_gui.messages import tr


class Controls(QObject):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        add = self._add
        self.play = add(tr("&Play"), tr("Play or pause"), "F5")
        self.escape = add(tr("Pause"), tr("Pause"), "Esc")
        self.slower = add(tr("S&lower"), tr("Play slower"), "Ctrl+PgDown")
        self.faster = add(tr("&Faster"), tr("Play faster"), "Ctrl+PgUp")
        self.green_flag = add(tr("&Green Flag"), tr("Start the project"), "Ctrl+G")
        self.stop_sign = add(tr("S&top Sign"), tr("Stop all of the project’s scripts"), "Ctrl+T")
        self.mute = add(tr("&Mute"), tr("Turn the sound off or on"), "Ctrl+M")
        self.close = add(tr("&Close"), tr("Close this window"), "Ctrl+W")

        self.step = add(tr("&Step On"), tr("Run one block"), "Ctrl+Right")
        self.back = add(tr("Step &Back"), tr("Undo one block"), "Ctrl+Left")
        self.over = add(
            tr("Step &Over a Custom Block"), tr("Go to this script’s next block, past a custom block"), "Ctrl+Down"
        )
        self.out = add(tr("Step O&ut of This Custom Block"), tr("Finish this custom block"), "Ctrl+Up")
        self.frame = add(tr("Next &Frame"), tr("Go on to the next picture of the stage"), "Ctrl+Shift+Right")
        self.frame_back = add(tr("&Previous Frame"), tr("Go back one picture of the stage"), "Ctrl+Shift+Left")
        self.restart = add(tr("To the Sta&rt"), tr("Go to the start of the run"), "Ctrl+Home")
        self.end = add(tr("To the &End"), tr("Go to the end of the run"), "Ctrl+End")
        self.fault = add(tr("Show What Went &Wrong"), tr("Go back to the moment it went wrong"), "F8")
        self.last_change = add(tr("&Last Change"), tr("Go to when the selected value last changed"), "Ctrl+L")

        self.breakpoint = add(tr("&Set or Remove"), tr("Pause whenever the lit block runs"), "F9")
        self.next_breakpoint = add(tr("Go to &Next"), tr("Go to the next breakpoint"), "Ctrl+B")
        self.last_breakpoint = add(tr("Go to &Previous"), tr("Go back to a breakpoint"), "Ctrl+Shift+B")
        self.clear_breakpoints = add(tr("&Remove All"), tr("Remove every breakpoint"), "Ctrl+Shift+F9")

        self.counts = add(
            tr("How &Often Each Block Ran"), tr("Show how often each block ran in the whole run"), "Ctrl+K"
        )
        self.zoom_in = add(tr("&Larger Blocks"), tr("Make the blocks larger"), "Ctrl++", "Ctrl+=")
        self.zoom_out = add(tr("&Smaller Blocks"), tr("Make the blocks smaller"), "Ctrl+-")
        self.reset_zoom = add(tr("&Normal Blocks"), tr("Give the blocks their first size"), "Ctrl+0")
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
            tr("&Playback"): [[self.play, self.slower, self.faster], self.for_free_play, [self.close]],
            tr("&Go"): [
                [self.step, self.back, self.over, self.out],
                [self.frame, self.frame_back, self.restart, self.end],
                [self.fault, self.last_change],
            ],
            tr("&Breakpoints"): [
                [self.breakpoint, self.clear_breakpoints],
                [self.next_breakpoint, self.last_breakpoint],
            ],
            tr("&View"): [[self.counts], [self.zoom_in, self.zoom_out, self.reset_zoom]],
        }
        for title, groups in menus.items():
            fill_menu(bar.addMenu(title), *groups).setToolTipsVisible(True)
        return bar

    def _add(self, text: str, tip: str, *keys: str) -> QAction:
        action = Command(text, self)
        action.setShortcuts([QKeySequence(key) for key in keys])
        action.setToolTip(f"{tip} ({action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)})")
        return action
