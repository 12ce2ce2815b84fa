"""Watches one run as a teacher would: what is said and by which block, what is shown, and when it is over."""

from collections import Counter, deque
from collections.abc import Callable, Iterator
from itertools import islice

from scratch_judge_gui.engine import Machine, Slot, Speech
from scratch_judge_gui.engine.clock import FRAMES_PER_SECOND
from scratch_judge_gui.engine.monitors import data_monitors
from scratch_judge_gui.engine.text import from_units
from scratch_judge_gui.engine.values import from_model, to_number, to_text
from scratch_judge_gui.problem.answers.data_flow import ASK, DataFlow, QuestionBlock
from scratch_judge_gui.problem.answers.observation import Holder, Observation, Spoken
from scratch_judge_gui.problem.io.plan import Handling
from scratch_judge_gui.project import Block, Project, Script, Value

STOCK_NAME = "Sam"
LONGEST_TEXT = 250_000
_MOST_STOCK_ANSWERS = 20
_SPARE_VALUES = 20
_MOST_SAVED_WORDS = 50
_LONGEST_WORD = 40
_CALM_FRAMES = 15
_FRAMES_BETWEEN_GLANCES = 10
_LONGEST_PAUSE_SECONDS = 60


def traced_blocks(flow: DataFlow) -> list[Block]:
    """The inputs whose values an `Observer` must be told: each piece of a speech or a question."""
    return [leaf for speech in flow.speeches for leaf in speech.leaves]


class Observer:
    """Listens to a machine whose program traces `traced_blocks`.

    `next_input` gives the next piece of input. `most_values` bounds what is kept of one block's speeches or of a list.
    `repeat_aloud` must pass a question that may hold the answer on to all who hear speeches, `hear` among them.
    """

    def __init__(
        self,
        flow: DataFlow,
        next_input: Callable[[str], str | None],
        repeat_aloud: Callable[[str], None],
        handling: Handling,
        most_values: int,
    ) -> None:
        self._flow, self._next_input, self._most = flow, next_input, most_values + _SPARE_VALUES
        self._pieces_at = [(n, i) for n, speech in enumerate(flow.speeches) for i in range(len(speech.leaves))]
        self._repeat_aloud = repeat_aloud
        self._questions = {
            number: (_stock_answer(flow, speech.question, handling), len(speech.leaves), speech.may_answer)
            for number, speech in enumerate(flow.speeches)
            if speech.question
        }
        self._stock_for: dict[str, str | None] = {}
        self._stock_given = Counter[str]()
        self._block = 0
        self._pieces: list[Value] = []
        self._first: list[Spoken] = []
        self._latest: dict[int, deque[Spoken]] = {}
        self._counts = Counter[int]()
        self._spoken = self._answered = 0
        self._unanswered: str | None = None
        self._written = [(holder.kind, holder.place) for holder in flow.writes if isinstance(holder.place, Slot)]
        self._cleared: dict[Slot, Value] = {}
        self._glimpsed: dict[Slot, Value] = {}
        self.last_texts: dict[int, str] = {}

    def trace(self, number: int, value: Value) -> None:
        self._block, position = self._pieces_at[number]
        self._pieces[position:] = [value]
        if question := self._questions.get(self._block):
            stock, length, may_answer = question
            if len(self._pieces) == length:
                units = "".join(map(to_text, self._pieces))
                self._stock_for[from_units(units)] = stock
                if may_answer:
                    self._repeat_aloud(units)

    def hear(self, speech: Speech) -> None:
        block = self._block
        self._spoken += 1
        self._counts[block] += 1
        self.last_texts[block] = speech.units
        pieces = tuple(from_units(to_text(piece)[:LONGEST_TEXT]) for piece in self._pieces)
        spoken = Spoken(block, pieces, self._answered, self._spoken)
        if self._counts[block] <= self._most:
            self._first.append(spoken)
        else:
            self._latest.setdefault(block, deque(maxlen=2)).append(spoken)

    def answer(self, question: str) -> str | None:
        stock = self._stock_for.get(question)
        # A word that the project waits for is typed once. After that it would only start another round.
        if stock is not None and self._stock_given[question] < (1 if stock else _MOST_STOCK_ANSWERS):
            self._stock_given[question] += 1
            return stock or STOCK_NAME
        if (piece := self._next_input(question)) is None:
            self._unanswered = question
        else:
            self._answered += 1
        return piece

    def glance(self, machine: Machine) -> None:
        """Call it between frames. It notes the variables now and then, since a new round may clear the answer."""
        if machine.questions.open:
            self._cleared = self._cleared or self._variables(machine)
            if self._unanswered is None:
                self._glimpsed = {}
        elif self._cleared and not machine.frames % _FRAMES_BETWEEN_GLANCES:
            values = self._variables(machine).items()
            self._glimpsed |= {slot: value for slot, value in values if value != self._cleared[slot]}

    def _variables(self, machine: Machine) -> dict[Slot, Value]:
        originals = machine.originals
        return {
            slot: originals[slot.sprite].variables[slot.index] for kind, slot in self._written if kind == "variable"
        }

    def observation(self, machine: Machine) -> Observation:
        flow, variables = self._flow, self._variables(machine)
        if self._unanswered is not None:
            variables |= {
                slot: value for slot, value in self._glimpsed.items() if variables[slot] == self._cleared[slot]
            }
        on_stage = [
            Holder("variable" if monitor.opcode == "data_variable" else "list", slot)
            for monitor, slot, _ in data_monitors(flow.project)
            if monitor.id in machine.shown_monitors
        ]
        speeches = [*self._first, *(spoken for latest in self._latest.values() for spoken in latest)]
        return Observation(
            sorted(speeches, key=lambda spoken: spoken.number),
            self._answered,
            self._unanswered,
            {slot: from_units(to_text(value)[:LONGEST_TEXT]) for slot, value in variables.items()},
            {slot: self._items(machine, slot) for kind, slot in self._written if kind == "list"},
            tuple(holder for holder in flow.writes if holder in on_stage or holder in flow.shown),
            {
                number: target.data.costume_names[target.costume]
                for number, target in enumerate(machine.originals)
                if target.visible and target.data.costume_names
            },
            tuple(islice(self._saved_words(), _MOST_SAVED_WORDS)),
        )

    def _saved_words(self) -> Iterator[str]:
        for number, sprite in enumerate(self._flow.project.sprites):
            for index, saved in enumerate(sprite.lists):
                if ("list", Slot(number, index)) not in self._written:
                    texts = (item for item in saved.items[:_MOST_SAVED_WORDS] if isinstance(item, str))
                    yield from (text for text in texts if text.isalpha() and len(text) <= _LONGEST_WORD)

    def _items(self, machine: Machine, slot: Slot) -> list[str]:
        saved = len(self._flow.project.sprites[slot.sprite].lists[slot.index].items)
        items = machine.originals[slot.sprite].lists[slot.index][: self._most + saved]
        return [from_units(to_text(item)[:LONGEST_TEXT]) for item in items]


def endless_scripts(project: Project) -> dict[str, int]:
    """The scripts that go on for ever without asking, such as music, by their hats' ids.

    Each has the frames for which nothing may change before a teacher would stop watching.
    """
    return {
        script.blocks[0].id: _CALM_FRAMES + int(FRAMES_PER_SECOND * _pauses(script))
        for sprite in project.sprites
        for script in sprite.scripts
        if script.blocks[-1].opcode == "control_forever"
        and all(block.opcode != ASK for block in Script(script.blocks[-1:]).walk())
    }


class CalmWatch:
    """Tells when only endless scripts are left, and they have stopped changing what could be an answer."""

    def __init__(self, endless: dict[str, int], observer: Observer) -> None:
        self._endless, self._observer = endless, observer
        self._state: object = None
        self._since = self._next_look = 0
        self._is_calm = False

    def restart(self) -> None:
        self._state, self._is_calm = None, False

    def is_calm(self, machine: Machine) -> bool:
        if not self._endless or machine.frames < self._next_look:
            return self._is_calm
        self._next_look = machine.frames + _CALM_FRAMES
        waits = [self._endless.get(thread.entry.block_id) for thread in machine.scheduler.threads if not thread.done]
        data = [(list(target.variables), list(map(len, target.lists))) for target in machine.originals]
        state = repr(data), dict(self._observer.last_texts)
        if None in waits or machine.questions.open or state != self._state:
            self._state, self._since = state, machine.frames
        self._is_calm = machine.frames - self._since >= max(filter(None, waits), default=_CALM_FRAMES)
        return self._is_calm


def _pauses(script: Script) -> float:
    """The seconds that the script's own blocks wait, if any of them could give an answer afterwards."""
    blocks = list(script.walk())
    if not any(
        block.opcode.startswith(("looks_say", "looks_think", "data_", "event_broad", "procedures_")) for block in blocks
    ):
        return 0
    durations = (
        stack[0] for block in blocks for name, stack in block.inputs.items() if name in ("SECS", "DURATION") and stack
    )
    typed = (to_number(from_model(each.value)) for block in durations if block.shadow for each in block.fields.values())
    return min(sum(max(seconds, 0) for seconds in typed), _LONGEST_PAUSE_SECONDS)


def _stock_answer(flow: DataFlow, question: QuestionBlock, handling: Handling) -> str | None:
    if handling.choice and handling.choice[0] == question.wording:
        return handling.choice[1]
    return flow.stock_answer(question) if handling.stock_answers else None
