"""The debugger's parts, laid out as in the Scratch editor: scripts in the middle and the stage at the top right."""

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from scratch_judge_gui.gui.debugger.controls import Controls
from scratch_judge_gui.gui.debugger.data_panel import DataPanel, PlaceRows
from scratch_judge_gui.gui.debugger.player import Player
from scratch_judge_gui.gui.debugger.request import DebugRequest, what_went_wrong
from scratch_judge_gui.gui.debugger.script_panel import ScriptPanel
from scratch_judge_gui.gui.debugger.session import DebugSession
from scratch_judge_gui.gui.debugger.stage import PlayPanel, StageView
from scratch_judge_gui.gui.debugger.tables import InputRows, LogFollower, OutputRows, RunningRows
from scratch_judge_gui.gui.debugger.transport import Transport
from scratch_judge_gui.gui.results.hints import HintList, block_of, in_order
from scratch_judge_gui.gui.widgets import plain_text, theme
from scratch_judge_gui.gui.widgets.buttons import ToolButton
from scratch_judge_gui.gui.widgets.icons import IconLabel
from scratch_judge_gui.gui.widgets.layout import column, row, split
from scratch_judge_gui.gui.widgets.plain_text import ElidedLabel, PlainLabel
from scratch_judge_gui.gui.widgets.theme import Tone
from scratch_judge_gui.messages import tr

_FITS_TWO_LINES = 260


class Banner(QWidget):
    """Which run this is, and one sentence on what went wrong in it."""

    def __init__(self, request: DebugRequest, session: DebugSession, show_fault: QAction) -> None:
        super().__init__()
        self._session, self._remark = session, request.remark
        self._icon = IconLabel(request.look.icon, request.look.tone, 22)
        self._icon.setToolTip(request.look.words)
        # A test's own words are too long for one line, and need the room of the advice.
        self._is_test = session.expected is None and not session.is_free_play
        self.sentence = PlainLabel(wrap=True) if self._is_test else ElidedLabel(scale=1.1)
        self.advice = ElidedLabel(muted=True)
        self.fault_button = ToolButton(show_fault, "wrong", worded=True, tone=Tone.BAD)
        self._caveat = request.caveat
        self.setFixedHeight(self.fontMetrics().height() * 2 + 4)

        heading = PlainLabel(request.heading, bold=True, scale=1.25)
        words = column(self.sentence, self.advice, spacing=0)
        row(self._icon, heading, 4, (words, 1), self.fault_button, on=self, margins=(2, 0, 0, 0), spacing=theme.GAP)
        session.changed.connect(self._follow)

    def _follow(self) -> None:
        session, fault = self._session, self._session.fault
        sentence = f"{what_went_wrong(fault)} {self._caveat}".strip() if fault else self._remark
        self.sentence.setText(plain_text.shorten(sentence, _FITS_TWO_LINES).replace("\n", " "))
        self.sentence.setToolTip(plain_text.tooltip(sentence))
        self.advice.setText(session.blame)
        self.advice.setVisible(fault is not None and not self._is_test)
        self.fault_button.setVisible(fault is not None and not session.at_fault)
        if fault and session.is_free_play:
            self._icon.set_icon("warning", Tone.WARNING)


class RunPage(QWidget):
    """Holds the debugger's parts. It is made once the session is open, when it is known what the run has to show."""

    def __init__(self, request: DebugRequest, session: DebugSession, player: Player, controls: Controls) -> None:
        super().__init__()
        self.banner = Banner(request, session, controls.fault)
        self.input = None if session.input is None else InputRows(session)
        self.log = None if session.log is None else LogFollower(session, session.log)
        self.output = OutputRows(session)
        self.running = RunningRows(session)
        self.code = ScriptPanel(session, player, controls)
        self.play = PlayPanel(session, player, controls) if session.is_free_play else None
        self.stage = self.play.stage if self.play else StageView(session)
        self.data = DataPanel(session, controls.last_change)
        self.places = PlaceRows(session) if session.input is None else None
        self.transport = Transport(session, player, controls)
        self.running.block_chosen.connect(self.code.show_owner)

        left: QWidget
        if self.input:
            left = split({self.input: 160, self.output: 230, self.running: 150}, vertical=True)
        elif self.log:
            left = split({self.log: 270, self.running: 160, self.output: 110}, vertical=True)
        else:
            left = split({self.running: 330, self.output: 210}, vertical=True)
        self.hints = HintList(in_order(session.hints, session.names.project, session.overview))
        self.hints.chosen.connect(lambda hint: self.code.show_owner(hint.sprite_index, block_of(hint), is_hint=True))
        code = split({self.code: 440, self._hints_box(): 100}, vertical=True) if session.hints else self.code
        if self.places:
            left = _above(self.places, left)
        stage_height, widths = (384, (260, 544, 500)) if self.play else (304, (330, 570, 404))
        stage, data = self.play or self.stage, self._data_box(controls)
        right = split({stage: stage_height, data: 540 - stage_height}, vertical=True)
        middle = split(dict(zip((left, code, right), widths, strict=True)))
        margins = theme.MARGIN, 6, theme.MARGIN, theme.GAP
        column(self.banner, (middle, 1), self.transport, on=self, margins=margins, spacing=6)

    def _hints_box(self) -> QWidget:
        box, title = QWidget(), ElidedLabel(tr("Hints. Choose one to see its block."), muted=True)
        column(row(title, margins=(4, 0, 0, 0)), (self.hints, 1), on=box, margins=0, spacing=2)
        return box

    def _data_box(self, controls: Controls) -> QWidget:
        box, title = QWidget(), ElidedLabel(tr("Variables and lists"), muted=True)
        button = ToolButton(controls.last_change, "history", worded=True, role="flat")
        column(row((title, 1), button, margins=(4, 0, 0, 0)), (self.data, 1), on=box, margins=0, spacing=0)
        return box


def _above(fixed: QWidget, rest: QWidget) -> QWidget:
    box = QWidget()
    column(fixed, (rest, 1), on=box, margins=0, spacing=theme.GAP)
    return box
