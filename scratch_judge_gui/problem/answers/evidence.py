"""All that one pupil's runs showed, and the names of the places where it stands."""

from collections.abc import Mapping, Sequence
from functools import cached_property, partial
from typing import TypeAlias

from scratch_judge_gui.engine import Slot
from scratch_judge_gui.problem.answers.answer_key import AnswerKey
from scratch_judge_gui.problem.answers.data_flow import DataFlow, Term
from scratch_judge_gui.problem.answers.findings import Finding, Sentence, SentenceReader, Sort
from scratch_judge_gui.problem.answers.labels import Labels, check_labels
from scratch_judge_gui.problem.answers.observation import Holder, Observation

SPEECH_PLACE = "speech"

# For each point, some of what it showed.
Picks: TypeAlias = list[list[Finding]]


def place_of(flow: DataFlow, holder: Holder) -> str:
    """Names a variable or a list in a way that outlasts a new hand-in."""
    assert isinstance(holder.place, Slot)
    return f"{holder.kind}:{flow.project.sprites[holder.place.sprite].name}:{name_of(flow, holder)}"


def slot_place(finding: Finding) -> str:
    """Names one piece of one block's speech."""
    return f"said:{finding.sentence.source}:{finding.piece}"


def name_of(flow: DataFlow, holder: Holder) -> str:
    assert isinstance(holder.place, Slot)
    sprite, index = flow.project.sprites[holder.place.sprite], holder.place.index
    return sprite.lists[index].name if holder.kind == "list" else sprite.variables[index].name


class Evidence:
    """All that one pupil's runs showed, as findings."""

    def __init__(
        self,
        flow: DataFlow,
        key: AnswerKey,
        inputs: Sequence[list[str]],
        runs: Sequence[Observation],
        meanings: Mapping[str, str],
    ) -> None:
        self.flow, self.key, self.runs, self._inputs = flow, key, runs, inputs
        self.readers = [SentenceReader(flow, key, lines, meanings) for lines in inputs]
        self.sentences: list[list[Sentence]] = []
        self.spoken: Picks = []
        constant = self._constant_blocks()
        for run, reader in zip(runs, self.readers, strict=True):
            self.sentences.append([])
            self.spoken.append([])
            for block, pieces, answered, number in run.speeches:
                speech = flow.speeches[block]
                pieces = tuple(map(partial(self._spelt_out, run), pieces, speech.pieces))
                is_early, question = answered < run.answered, speech.question
                if question and is_early and flow.stock_answer(question) is None:
                    continue  # It only asks for the next piece of input.
                sentence = Sentence(
                    speech.block.id, "".join(pieces), number, is_early, block in constant, bool(question)
                )
                self.sentences[-1].append(sentence)
                self.spoken[-1] += reader.findings(sentence, pieces, speech.pieces)
        self.looks = [self._looks(run, reader, meanings) for run, reader in zip(runs, self.readers, strict=True)]
        for spoken, looks in zip(self.spoken, self.looks, strict=True):
            spoken += (each for each in looks if each.sort is Sort.PHRASE)
        self.shown = {holder for run in runs for holder in run.shown}
        self.holders = [holder for holder in flow.writes if isinstance(holder.place, Slot)]
        self._held: dict[Holder, Picks] = {}

    @cached_property
    def labels(self) -> Labels:
        return check_labels(self.spoken, self._inputs, self.key.items)

    def texts_in(self, holder: Holder, run: Observation) -> list[str]:
        assert isinstance(holder.place, Slot)
        if holder.kind == "list":
            return run.lists.get(holder.place, [])
        return [run.variables[holder.place]] if holder.place in run.variables else []

    def held(self, holder: Holder) -> Picks:
        """What a variable or a list holds at the end of each run."""
        if holder not in self._held:
            place, term = place_of(self.flow, holder), self.flow.term_of(holder)
            self._held[holder] = [
                [
                    finding
                    for number, text in enumerate(self.texts_in(holder, run), 1)
                    for finding in reader.findings(Sentence(place, text, number), [text], [term])
                ]
                for run, reader in zip(self.runs, self.readers, strict=True)
            ]
        return self._held[holder]

    def _looks(self, run: Observation, reader: SentenceReader, meanings: Mapping[str, str]) -> list[Finding]:
        """The costumes that depend on the input. A name proves nothing of a picture, so each is an own word."""
        found = []
        for sprite, costume in run.looks.items():
            text = f"[{self.flow.project.sprites[sprite].name}: {costume}]"
            differs = any(other.looks.get(sprite) != costume for other in self.runs if other.looks)
            if text in meanings or (differs and not self.flow.is_only_animated(sprite)):
                last = max((each.number for each in run.speeches), default=0)
                found.append(reader.as_a_whole(Sentence(f"look:{sprite}", text, last + 1)))
        return found

    def _spelt_out(self, run: Observation, text: str, term: Term) -> str:
        """Scratch says a list of single characters with no spaces. They are put in where several answers are due."""
        items = self.texts_in(term.holder, run) if term.holder and term.holder.kind == "list" else []
        is_squeezed = items and all(len(item) == 1 for item in items) and len(text) <= len(items)
        return " ".join(text) if is_squeezed and any(len(each) > 1 for each in self.key.items) else text

    def _constant_blocks(self) -> set[int]:
        """The blocks that speak in every run, under no condition, and always in the same words."""

        def is_constant(block: int) -> bool:
            speech = self.flow.speeches[block]
            chosen = [n for n, term in enumerate(speech.pieces) if term.holder and self.flow.templates(term.holder)]
            said = [[each.pieces for each in run.speeches if each.block == block] for run in self.runs]
            wordings = {tuple(pieces[n] for n in chosen) for run in said for pieces in run}
            is_sure = len(self.runs) > 1 or not (speech.context.conditional or chosen)
            return all(said) and len(wordings) == 1 and is_sure and not speech.context.guards

        return set(filter(is_constant, {each.block for each in self.runs[0].speeches}))
