"""One sprite's scripts, with the choice of sprite and the breakpoints."""

from PySide6.QtWidgets import QFrame

from scratch_judge_gui.gui.blocks.view import ScriptView
from scratch_judge_gui.gui.debugger.controls import Controls
from scratch_judge_gui.gui.debugger.player import Player
from scratch_judge_gui.gui.debugger.session import DebugSession
from scratch_judge_gui.gui.widgets import theme
from scratch_judge_gui.gui.widgets.buttons import ToolButton
from scratch_judge_gui.gui.widgets.dialogs import choice_box
from scratch_judge_gui.gui.widgets.layout import column, row
from scratch_judge_gui.gui.widgets.plain_text import ElidedLabel
from scratch_judge_gui.messages import tr
from scratch_judge_gui.replay import BlockName, FaultKind
from scratch_judge_gui.replay.remote.protocol import SetBreakpoints
from scratch_judge_gui.replay.view import OwnerView


class ScriptPanel(QFrame):
    """Shows the scripts of whichever sprite runs. One that the teacher picks stays until the next step by hand."""

    def __init__(self, session: DebugSession, player: Player, controls: Controls) -> None:
        super().__init__()
        self._session, self._player, self._controls = session, player, controls
        self._owners: tuple[OwnerView, ...] = ()
        scripted = [number for number, sprite in enumerate(session.names.project.sprites) if number and sprite.scripts]
        self._owner = self._sprite = scripted[0] if scripted else 0
        self._picked: int | None = None
        self._pointed_at: BlockName | None = None
        self._is_hint = False
        self._lit: tuple[int, BlockName | None, bool] | None = None
        self.breakpoints: set[BlockName] = set()
        self.sprites = choice_box(tr("Sprites and clones"), 12)
        self.sprites.setMaxVisibleItems(20)
        self.sprites.setToolTip(tr("The sprite or clone whose scripts and variables are shown"))
        self.caption = ElidedLabel(muted=True)
        self.scripts = ScriptView()
        tools = (controls.counts, "time"), (controls.zoom_out, "zoom-out"), (controls.zoom_in, "zoom-in")
        buttons = (ToolButton(action, icon, role="flat") for action, icon in tools)
        heading = row(self.sprites, 4, (self.caption, 1), *buttons, spacing=4)
        column(heading, (self.scripts, 1), on=self, margins=0, spacing=theme.GAP // 2)

        self.sprites.activated.connect(lambda at: self.show_owner(self._owners[at].owner))
        self.scripts.breakpointToggled.connect(lambda block: self._toggle(BlockName(self._sprite, block)))
        controls.breakpoint.triggered.connect(self._toggle_lit)
        controls.clear_breakpoints.triggered.connect(lambda: self._set_breakpoints(set()))
        controls.counts.toggled.connect(self._show_counts)
        controls.zoom_in.triggered.connect(lambda: self.scripts.zoom_in())
        controls.zoom_out.triggered.connect(lambda: self.scripts.zoom_out())
        controls.reset_zoom.triggered.connect(lambda: self.scripts.reset_zoom())
        session.steered.connect(self._let_go)
        session.surveyed.connect(self._show_counts)
        session.changed.connect(self._follow)
        player.changed.connect(self._note_pace)

    def show_owner(self, owner: int, block: BlockName | None = None, *, is_hint: bool = False) -> None:
        self._picked, self._pointed_at, self._is_hint = owner, block, is_hint
        self._session.request_view(inspected=owner)
        self._follow()

    def _let_go(self) -> None:
        self._picked = self._pointed_at = None
        self._session.request_view(inspected=None)

    def _note_pace(self) -> None:
        self._pointed_at = None
        if self._session.is_open:
            # Otherwise the variables on show would be another sprite's in every frame.
            held = self._player.too_fast_to_follow
            self._session.request_view(inspected=self._owner if held else self._picked)

    def _follow(self) -> None:
        session, view = self._session, self._session.view
        if session.at_breakpoint and not self._player.playing and self._lit and self._lit[0] != view.position:
            self._let_go()
        ran = session.fault.block if session.fault and session.at_fault else view.block
        living = {each.owner: each.sprite for each in view.owners}
        # A failed test may blame a block of another sprite than the one that ran last.
        runner = view.owner if ran and living.get(view.owner or 0) == ran.sprite else None
        if self._picked in living:
            self._owner = self._picked or 0
        elif self._player.too_fast_to_follow:
            self._owner = self._owner if self._owner in living else self._sprite
        else:
            # An original's number is that of its sprite. It stands in for a clone that is gone.
            self._owner = runner if runner is not None else ran.sprite if ran else self._sprite
        self._list_owners()
        self._show_sprite(living[self._owner])

        is_runner = runner in (self._owner, None) and not self._player.too_fast_to_follow
        lit = self._pointed_at or (ran if is_runner and ran and ran.sprite == self._sprite else None)
        failed = session.at_fault and lit == ran
        # Only when it changes, so that the teacher can scroll away from it.
        if (view.position, lit, failed) != self._lit:
            self._lit = view.position, lit, failed
            self.scripts.set_current(lit.id if lit else None, failed)
            self.scripts.set_callers(
                [each.call.id for each in view.calls if each.call and is_runner and runner is not None]
            )
        self.caption.setText(self._caption(lit))
        self._controls.breakpoint.setEnabled(lit in session.overview.counts)

    def _caption(self, lit: BlockName | None) -> str:
        if lit is None:
            return tr("Click a block to pause whenever it runs.")
        if self._pointed_at:
            return tr("The hint is about the lit block.") if self._is_hint else tr("The script is at the lit block.")
        if self._session.at_breakpoint:
            return tr("At a breakpoint. The lit block has just run.")
        if self._session.at_fault and self._session.fault and self._session.fault.kind is FaultKind.TEST:
            return self._session.blame
        if self._session.view.at_frame_end:
            return tr("The lit block was the last to run.")
        return tr("The lit block has just run.")

    def _list_owners(self) -> None:
        if self.sprites.view().isVisible():
            return  # Clones come and go too fast to pick one.
        if (owners := self._session.view.owners) != self._owners:
            self._owners = owners
            self.sprites.clear()
            self.sprites.addItems([self._session.names.owner(owner) for owner in owners])
        self.sprites.setCurrentIndex([each.owner for each in owners].index(self._owner))

    def _show_sprite(self, number: int) -> None:
        if number != self._sprite or self._lit is None:
            self._sprite = number
            self.scripts.set_sprite(self._session.names.project.sprites[number])
            self._show_breakpoints()
            self._show_counts()

    def _show_counts(self) -> None:
        counts = self._session.overview.counts.items() if self._controls.counts.isChecked() else ()
        self.scripts.set_counts({name.id: count for name, count in counts if name.sprite == self._sprite} or None)

    def _toggle_lit(self) -> None:
        if self._lit and (lit := self._lit[1]):
            self._toggle(lit)

    def _toggle(self, block: BlockName) -> None:
        self._set_breakpoints(self.breakpoints ^ {block})

    def _set_breakpoints(self, blocks: set[BlockName]) -> None:
        self.breakpoints = blocks
        self._session.send(SetBreakpoints(tuple(blocks)))
        self._show_breakpoints()

    def _show_breakpoints(self) -> None:
        self.scripts.set_breakpoints({name.id for name in self.breakpoints if name.sprite == self._sprite})
