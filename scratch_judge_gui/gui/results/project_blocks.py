"""A project's scripts, in which the blocks that met a rule, or the one that a hint is about, are pointed out."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from scratch_judge_gui.gui.blocks.view import ScriptView
from scratch_judge_gui.gui.widgets.buttons import link_button
from scratch_judge_gui.gui.widgets.dialogs import choice_box
from scratch_judge_gui.gui.widgets.layout import STRETCH, column, row
from scratch_judge_gui.judging import Result
from scratch_judge_gui.messages import tr, tr_count
from scratch_judge_gui.project import Project, labels
from scratch_judge_gui.replay import BlockName

_SMALLER_BY_STEPS = 2


def blocks_of(result: Result) -> list[BlockName]:
    """Those that a rule counted and, if it failed, first those that are there but do not count."""
    named = [*result.facts.get("idle", ()), *result.facts.get("blocks", ())]
    return [BlockName(*each) for each in named]


class ProjectBlocks(QWidget):
    """One of the blocks that are pointed out is lit, and the others have a ring."""

    def __init__(self) -> None:
        super().__init__()
        self._project: Project | None = None
        self._blocks: Sequence[BlockName] = ()
        self._at = 0
        self._failed = False
        self.sprites = choice_box(tr("Sprites"), 16)
        self.next_button = link_button("", lambda: self._light(self._at + 1), tr("Go to the next of these blocks"))
        self.scripts = ScriptView()
        self.scripts.setMinimumHeight(50)
        for _ in range(_SMALLER_BY_STEPS):
            self.scripts.zoom_out()
        column(row(self.sprites, STRETCH, self.next_button), (self.scripts, 1), on=self, margins=0, spacing=4)
        self.sprites.activated.connect(self._show_sprite)
        self.show_project(None)

    def show_project(self, project: Project | None) -> None:
        """Begins with the sprite that has the most blocks."""
        self._project, sprites = project, project.sprites if project else []
        self.sprites.clear()
        for sprite in sprites:
            name = tr("Stage") if sprite.is_stage else labels.one_line(sprite.name, 40)
            self.sprites.addItem(
                tr_count("{name} ({count} script)", "{name} ({count} scripts)", len(sprite.scripts), name=name)
            )
        self.point_at(())
        sizes = [sum(1 for script in sprite.scripts for _ in script.walk()) for sprite in sprites]
        self._show_sprite(sizes.index(max(sizes)) if sizes else -1)

    def point_at(self, blocks: Sequence[BlockName], *, failed: bool = False) -> None:
        self._blocks, self._failed = blocks, failed
        self.next_button.setVisible(len(blocks) > 1)
        if blocks:
            self._light(0)
        else:
            self._show_sprite(self.sprites.currentIndex())

    def _light(self, at: int) -> None:
        self._at = at % len(self._blocks)
        self.next_button.setText(tr("Block {at} of {count} ›", at=self._at + 1, count=len(self._blocks)))
        self._show_sprite(self._blocks[self._at].sprite)

    def _show_sprite(self, number: int) -> None:
        self.sprites.setCurrentIndex(number)
        self.scripts.set_sprite(self._project.sprites[number] if self._project and number >= 0 else None)
        lit = self._blocks[self._at] if self._blocks else None
        self.scripts.set_callers(block.id for block in self._blocks if block.sprite == number)
        self.scripts.set_current(lit.id if lit and lit.sprite == number else None, self._failed)
