"""The rubric's part of the editor: its items, the starter, and a try of its rules on the solution."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QHeaderView, QMenu, QPushButton, QWidget

from scratch_judge_gui.files.temporary import temporary_folder
from scratch_judge_gui.files.test_folder import RUBRIC_FILE
from scratch_judge_gui.gui.editors.common.fields import Vocabulary, read_vocabulary
from scratch_judge_gui.gui.editors.common.part import EditorPart, Invitation, Menus
from scratch_judge_gui.gui.editors.rubric.draft import RubricContent, RubricDraft
from scratch_judge_gui.gui.editors.rubric.form import ItemForm
from scratch_judge_gui.gui.editors.rubric.saving import RubricSaving
from scratch_judge_gui.gui.editors.rubric.wording import first_levels, manner_of
from scratch_judge_gui.gui.results.verdicts import look_of, reason_in
from scratch_judge_gui.gui.widgets import file_dialogs, theme
from scratch_judge_gui.gui.widgets.buttons import ActionButton, ActionSet, SourceTile, fill_menu
from scratch_judge_gui.gui.widgets.layout import STRETCH, column, row, split, stack
from scratch_judge_gui.gui.widgets.plain_text import PlainLabel, number_text
from scratch_judge_gui.gui.widgets.rows import RowCell, Rows
from scratch_judge_gui.gui.widgets.tasks import LatestTask
from scratch_judge_gui.gui.widgets.theme import Tone
from scratch_judge_gui.judging import Result, Run, Status
from scratch_judge_gui.judging.prepare import make_job, prepare_problem
from scratch_judge_gui.messages import joined, tr, tr_count
from scratch_judge_gui.project import read_project_file
from scratch_judge_gui.rubric import writing
from scratch_judge_gui.rubric.model import Criterion, Has, Item, Keeps, Rubric
from scratch_judge_gui.rubric.starting import starting_rubrics

# By an item's rule and sprite, since its name and worth do not bear on its verdict.
_Tries = dict[tuple[Criterion, str | None], Result]


class RubricCommands(ActionSet):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        add = self._add
        self.new_rule = add(tr("New &Rule"), tr("Add an item that is marked from the blocks"), "Ctrl+N")
        self.new_by_eye = add(tr("New Item by &Eye"), tr("Add an item that you mark yourself"), "Ctrl+E")
        self.starting = {
            add(tr("Ready-Made: {title}", title=title), tr("Add the items of a ready-made rubric")): rubric
            for title, rubric in starting_rubrics().items()
        }
        self.copy = add(tr("Du&plicate"), tr("Add a copy of this item"), "Ctrl+D")
        self.up = add(tr("Move &Up"), tr("Move this item up"), "Ctrl+Up")
        self.down = add(tr("Move Do&wn"), tr("Move this item down"), "Ctrl+Down")
        self.delete = add(tr("&Delete"), tr("Delete this item"), "Del")
        self.delete.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        self.starter = add(tr("Choose a &Starter Project…"), tr("What the pupils were given is not counted"), "Ctrl+B")
        self.no_starter = add(tr("&No Starter Project"), tr("Count all that a project has"), "Ctrl+Shift+B")
        self.try_all = add(tr("&Try on My Solution"), tr("Apply every rule to your solution"), "F5")
        self.adding = [[self.new_rule, self.new_by_eye], list(self.starting)]


class RubricPart(EditorPart):
    draft: RubricDraft
    saving: RubricSaving
    manual_page = "marking-by-eye.md"

    def __init__(self, window: QWidget) -> None:
        super().__init__()
        self.title = tr("Rubric")
        self.draft = RubricDraft(self)
        self.saving = RubricSaving(self.draft, window)
        self.commands = RubricCommands(self)
        self._trier, self._starter_reader = LatestTask(self), LatestTask(self)
        self._tries: _Tries = {}
        self._starter: Path | None = None
        self._tried_on: Path | None = None
        self._sprites: dict[str, tuple[str, ...]] = {"solution": (), "starter": ()}
        self._following = False
        self.rows = Rows(tr("Items"), [tr("Item"), tr("Marked"), tr("Worth")], self._cell)
        self.form = ItemForm(self.draft)
        self.starter_tile = SourceTile(
            self.commands.starter, "project", tr("Starter project"), tr("Choose what the pupils began with…")
        )
        self._no_starter = ActionButton(self.commands.no_starter)
        self.verdict, self.news = PlainLabel(wrap=True), PlainLabel(muted=True, wrap=True)
        purpose = tr("A rubric marks open work, by rules on the blocks and by your own eye.")
        self.invitation = Invitation("written", purpose, self._adding_button(tr("Add Items"), "primary"))
        self._body = stack(self.invitation, self._lay_out())
        column(self._body, on=self, margins=0)
        self._connect()
        self._refresh()

    @property
    def has_next_step(self) -> bool:
        return not self.draft.items

    def menus(self) -> Menus:
        commands = self.commands
        changing = [commands.copy, commands.up, commands.down, commands.delete]
        return {tr("&Item"): [*commands.adding, changing, [commands.starter, commands.no_starter, commands.try_all]]}

    def use_names(self, vocabulary: Vocabulary) -> None:
        self._take_sprites("solution", vocabulary)

    def await_folder(self) -> None:
        self._allow_adding(False)

    def shut_down(self) -> None:
        self._trier.shut_down()
        self._starter_reader.shut_down()

    def _adding_button(self, words: str, role: str = "") -> QPushButton:
        button = QPushButton(words, autoDefault=True)
        button.setProperty("role", role)
        button.setStyleSheet("QPushButton::menu-indicator { subcontrol-position: right center; right: 6px; }")
        button.setMenu(fill_menu(QMenu(button), *self.commands.adding))
        return button

    def _lay_out(self) -> QWidget:
        commands, listing, detail = self.commands, QWidget(), QWidget()
        for section, words in ((1, (tr("Marked"), tr("by rule"), tr("by eye"))), (2, (tr("Worth"),))):
            self.rows.horizontalHeader().setSectionResizeMode(section, QHeaderView.ResizeMode.Fixed)
            self.rows.setColumnWidth(section, max(map(self.fontMetrics().horizontalAdvance, words)) + 32)
        self.rows.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 11)
        self.rows.addActions([commands.copy, commands.up, commands.down, commands.delete])
        self.rows.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        buttons = row(self._adding_button(tr("Add Items")), ActionButton(commands.delete), STRETCH)
        column((self.rows, 1), buttons, on=listing, margins=0, spacing=theme.GAP)
        starter = row((self.starter_tile, 1), self._no_starter)
        below = row((self.news, 1), ActionButton(commands.try_all, "run"))
        column(self.form, theme.GAP, self.verdict, STRETCH, starter, below, on=detail, margins=0, spacing=theme.GAP)
        return split({listing: 500, detail: 620}, gap=3 * theme.GAP)

    def _connect(self) -> None:
        commands, draft = self.commands, self.draft
        commands.new_rule.triggered.connect(lambda: self._add(Item(tr("Uses a loop"), Has("loops"))))
        commands.new_by_eye.triggered.connect(lambda: self._add(Item(tr("Own ideas"), first_levels())))
        for action, rubric in commands.starting.items():
            action.triggered.connect(lambda *, items=rubric.items: draft.add_items(items))
        commands.copy.triggered.connect(lambda: self._add(draft.items[draft.current]))
        commands.up.triggered.connect(lambda: draft.move_item(-1))
        commands.down.triggered.connect(lambda: draft.move_item(1))
        commands.delete.triggered.connect(draft.remove_item)
        commands.starter.triggered.connect(self._ask_for_starter)
        commands.no_starter.triggered.connect(lambda: draft.set_starter(None))
        commands.try_all.triggered.connect(lambda: self.with_solution(self._try))
        self.rows.selectionModel().currentRowChanged.connect(self._select)
        self.rows.entered_row.connect(self.form.start_naming)
        draft.changed.connect(self._follow)

    def _add(self, item: Item) -> None:
        self.draft.add_items([item])
        self.form.start_naming()

    def _select(self) -> None:
        if not self._following:
            self.draft.select(self.rows.currentIndex().row())

    def _allow_adding(self, allowed: bool) -> None:
        for group in self.commands.adding:
            for action in group:
                action.setEnabled(allowed)

    def _ask_for_starter(self) -> None:
        beside = self.draft.content.starter or self.draft.solution
        file_dialogs.ask_for_project(self.window(), tr("Choose the Starter Project"), beside, self.draft.set_starter)

    def _follow(self) -> None:
        starter, solution = self.draft.content.starter, self.draft.solution
        self.news.setText("")
        if (starter, solution) != (self._starter, self._tried_on):
            self._trier.cancel()
            self._tries, self._tried_on = {}, solution
        if starter != self._starter:
            self._starter = starter
            self._starter_reader.cancel()
            self._take_sprites("starter", Vocabulary())
            if starter:
                take = partial(self._take_sprites, "starter")
                self._starter_reader.request(lambda: read_vocabulary(starter), take, self.news.setText)
        self._refresh()

    def _take_sprites(self, project: str, vocabulary: Vocabulary) -> None:
        self._sprites[project] = vocabulary.sprites
        self.draft.sprites = tuple(dict.fromkeys(name for names in self._sprites.values() for name in names))
        self.form.refresh()
        self._refresh()

    def _refresh(self) -> None:
        draft, commands = self.draft, self.commands
        self._following = True
        self.rows.refresh(len(draft.items))
        self.rows.select(draft.current)
        self._following = False
        self._body.setCurrentIndex(1 if draft.items else 0)
        self._allow_adding(True)
        for action in (commands.copy, commands.delete, commands.starter):
            action.setEnabled(draft.item is not None)
        commands.up.setEnabled(draft.current > 0)
        commands.down.setEnabled(draft.current < len(draft.items) - 1)
        commands.no_starter.setEnabled(draft.content.starter is not None)
        commands.try_all.setEnabled(bool(self._rules))
        self._no_starter.setVisible(draft.content.starter is not None)
        self.starter_tile.setVisible(
            bool(draft.content.starter) or any(isinstance(each.criterion, Keeps) for each in draft.items)
        )
        self.starter_tile.show_path(draft.content.starter)
        self.verdict.setText(self._words_on(draft.item) if draft.item else "")

    @property
    def _rules(self) -> tuple[Item, ...]:
        return tuple(item for item in self.draft.items if item.rule and not self.draft.fault_in(item))

    def _words_on(self, item: Item) -> str:
        if (result := self._tries.get((item.criterion, item.sprite))) is None:
            return self.draft.fault_in(item)
        met = result.status is Status.AC
        lead = tr("Your solution meets this rule.") if met else tr("Your solution does not meet this rule.")
        return joined([lead, reason_in(result.details)])

    def _cell(self, place: int, section: int) -> RowCell:
        if place >= len(self.draft.items):
            return RowCell()
        item = self.draft.items[place]
        if section:
            return RowCell(manner_of(item) if section == 1 else number_text(item.worth))
        if fault := self.draft.fault_in(item):
            return RowCell(item.name, icon="warning", meaning=fault, icon_tone=Tone.WARNING)
        if result := self._tries.get((item.criterion, item.sprite)):
            look = look_of(result.status)
            return RowCell(item.name, icon=look.icon, meaning=self._words_on(item), icon_tone=look.tone)
        return (
            RowCell(item.name, icon="skipped", meaning=tr("Not tried yet"))
            if item.rule
            else RowCell(item.name, icon="eye")
        )

    def _try(self, solution: Path) -> None:
        content = replace(self.draft.content, items=self._rules)
        self.news.setText(tr("Trying…"))
        self._trier.request(lambda: _tried(content, solution), self._take_tries, self.news.setText)

    def _take_tries(self, tries: _Tries) -> None:
        self._tries = tries
        met = sum(result.status is Status.AC for result in tries.values())
        self.news.setText(
            tr_count(
                "Your solution meets {met} of {count} rule.",
                "Your solution meets {met} of {count} rules.",
                len(tries),
                met=met,
            )
        )
        self._refresh()


def _tried(content: RubricContent, solution: Path) -> _Tries:
    """Slow. The rules are judged as saved ones are, from a folder of their own."""
    starter = content.starter.absolute().as_posix() if content.starter else None
    project = read_project_file(solution)
    with temporary_folder() as folder:
        writing.write(Path(folder, RUBRIC_FILE), Rubric(content.items, starter, solution.absolute().as_posix()))
        results = Run(make_job(prepare_problem(Path(folder)), project, str(solution))).wait()
    return {(item.criterion, item.sprite): result for item, result in zip(content.items, results, strict=True)}
