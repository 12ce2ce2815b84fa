"""One pair with its evidence and its blocks, as it can be shown to the two pupils."""

from itertools import zip_longest

from PySide6.QtWidgets import QSizePolicy, QWidget

from scratch_judge_gui.classroom.copies import CopyPair
from scratch_judge_gui.gui.blocks.side_by_side import ScriptsAbreast, ShownScript, SideBySideView
from scratch_judge_gui.gui.widgets import theme
from scratch_judge_gui.gui.widgets.layout import column, row
from scratch_judge_gui.gui.widgets.plain_text import ElidedLabel, PlainLabel
from scratch_judge_gui.gui.widgets.tasks import LatestTask
from scratch_judge_gui.judging.loading import load_hand_in
from scratch_judge_gui.messages import tr, tr_count, translated
from scratch_judge_gui.project import Project, labels
from scratch_judge_gui.similarity import ScriptPlace

# Scripts are measured on the thread that paints.
_MOST_BLOCKS = 4000


class PairPane(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.pair: CopyPair | None = None
        self._loading = LatestTask(self)
        self.evidence = PlainLabel(wrap=True)
        self.names = ElidedLabel(bold=True, scale=1.2), ElidedLabel(bold=True, scale=1.2)
        self.view = SideBySideView()
        self.legend = PlainLabel(muted=True, wrap=True)
        caution = tr(
            "This shows what the two projects share. It cannot tell who made it first, or why. No mark is changed."
        )
        column(
            self.evidence,
            PlainLabel(caution, muted=True, wrap=True),
            row(*((name, 1) for name in self.names)),
            (self.view, 1),
            self.legend,
            on=self,
            margins=0,
            spacing=theme.GAP,
        )
        for name in self.names:
            # Whatever its length, each name stays above its own half.
            name.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def show_pair(self, pair: CopyPair | None) -> None:
        if pair is self.pair:
            return
        self.pair = pair
        self._loading.cancel()
        self.view.set_scripts(())
        if pair is None:
            return
        self.evidence.setText("\n".join(f"•  {translated(sentence)}" for sentence in pair.evidence))
        self.view.setAccessibleDescription(self.evidence.text())
        for label, author in zip(self.names, pair.authors, strict=True):
            label.setText(author.name)
        self.legend.setText(tr("Opening the projects…"))
        self._loading.request(lambda: _scripts_of(pair), self._show_scripts, self.legend.setText)

    def shut_down(self) -> None:
        self._loading.shut_down()

    def _show_scripts(self, found: tuple[list[ScriptsAbreast], int]) -> None:
        scripts, left_out = found
        self.view.set_scripts(scripts)
        legend = tr(
            "Blocks in colour, with = beside them, match. Pale blocks differ, or are what many in the class have."
        )
        more = tr_count("{count} more script is not shown.", "{count} more scripts are not shown.", left_out)
        self.legend.setText(f"{legend} {more}" if left_out else legend)


def _scripts_of(pair: CopyPair) -> tuple[list[ScriptsAbreast], int]:
    """Those that match and then, to be fair, those that do not. With the number that there is no room for."""
    projects = [load_hand_in(author.content, author.file) for author in pair.authors]
    rows: list[ScriptsAbreast] = [
        (_shown(projects[0], each.places[0], each.blocks[0]), _shown(projects[1], each.places[1], each.blocks[1]))
        for each in pair.scripts
    ]
    left, right = (
        _rest(project, {each.places[side] for each in pair.scripts}) for side, project in enumerate(projects)
    )
    rows += zip_longest(left, right)
    room = _MOST_BLOCKS
    for count, abreast in enumerate(rows):
        if room <= 0:
            return rows[:count], sum(shown is not None for rest in rows[count:] for shown in rest)
        room -= sum(not block.shadow for shown in abreast if shown for block in shown.script.walk())
    return rows, 0


def _rest(project: Project, matched: set[ScriptPlace]) -> list[ShownScript]:
    places = (
        ScriptPlace(sprite_index, script_index)
        for sprite_index, sprite in enumerate(project.sprites)
        for script_index, script in enumerate(sprite.scripts)
        if script.blocks
    )
    return [_shown(project, place, frozenset()) for place in places if place not in matched]


def _shown(project: Project, place: ScriptPlace, matching: frozenset[str]) -> ShownScript:
    sprite = project.sprites[place.sprite]
    name = tr("Stage") if sprite.is_stage else labels.one_line(sprite.name)
    caption = name if matching else tr("{sprite} (not counted as a match)", sprite=name)
    return ShownScript(caption, sprite.scripts[place.script], matching)
