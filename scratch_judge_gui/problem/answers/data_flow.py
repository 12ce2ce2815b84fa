"""What a project's blocks tell of its values: which are typed, which repeat the input, and which are worked out."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from enum import IntEnum
from functools import cache
from typing import NamedTuple

from scratch_judge_gui.analysis.reach import LOOPS, MOUTHS, RECEIVE
from scratch_judge_gui.engine.blocks import HATS
from scratch_judge_gui.engine.compiler.definitions import definitions
from scratch_judge_gui.engine.slots import Scope
from scratch_judge_gui.engine.text import from_units
from scratch_judge_gui.engine.values import from_model, to_text
from scratch_judge_gui.problem.answers.observation import Holder
from scratch_judge_gui.problem.answers.questions import HandOvers, Passage, signal_of, where_ways_meet
from scratch_judge_gui.problem.io.planner import SPEECH
from scratch_judge_gui.project import Block, Project, Script

ASK = "sensing_askandwait"
_LOOPS_WITH_CONDITION = ("control_repeat_until", "control_while")
_LIST_WRITERS = frozenset({"data_addtolist", "data_insertatlist", "data_replaceitemoflist"})
_MOST_TEMPLATE_GAPS = 6


class Origin(IntEnum):
    """Where a piece of text came from. The higher, the likelier it is the answer."""

    TYPED = 0
    INPUT = 1
    COUNTER = 2
    COMPUTED = 3


ANSWER = Holder("answer")


@dataclass(frozen=True, slots=True)
class Term:
    """One expression. Equal ones share a `number`, and `inside` has the numbers of all its parts, itself included."""

    number: int
    inside: frozenset[int]
    reads: frozenset[Holder]
    holder: Holder | None = None
    typed: str | None = None
    joined: tuple[Term, ...] = ()
    step_of: Holder | None = None

    @property
    def pieces(self) -> tuple[Term, ...]:
        return self.joined or (self,)


class Context(NamedTuple):
    """Where a block stands. `guards` are the conditions around it, and `each_pass` holds directly inside a loop."""

    sprite: int
    procedure: str = ""
    guards: tuple[Term, ...] = ()
    looped: bool = False
    each_pass: bool = False
    conditional: bool = False


class Write(NamedTuple):
    value: Term
    context: Context
    adds: bool = False
    question: int | None = None


class QuestionBlock(NamedTuple):
    """`passage` begins when it has been answered."""

    wording: str
    passage: Passage


class SpeechBlock(NamedTuple):
    """A block that shows a text: it says or thinks it, or asks it as a `question`."""

    block: Block
    pieces: tuple[Term, ...]
    leaves: tuple[Block, ...]
    context: Context
    question: QuestionBlock | None = None

    @property
    def may_answer(self) -> bool:
        """A question can hold the answer only if it has a value in it, or is chosen among others."""
        return not self.question or bool(self.context.guards) or any(piece.typed is None for piece in self.pieces)


# How a value is used, besides a typed text that it is compared with.
_WORKED_WITH = None
_SPOKEN = "\0spoken"


class DataFlow:
    """Covers the scripts under hats, the custom blocks, and the loose stacks that are `started`."""

    def __init__(self, project: Project, started: Collection[Script] = ()) -> None:
        self.project = project
        self.speeches: list[SpeechBlock] = []
        self.questions: list[QuestionBlock] = []
        self.writes: dict[Holder, list[Write]] = defaultdict(list)
        self.shown: set[Holder] = set()
        self._animated, self._dressed = set[int](), set[int]()
        self._uses: dict[Holder, set[str | None]] = defaultdict(set)
        self._numbers: dict[object, int] = {}
        self._scopes = [Scope(project, number) for number in range(len(project.sprites))]
        self._definitions = [definitions(sprite) for sprite in project.sprites]
        always_asking = {
            (number, code)
            for number, defined in enumerate(self._definitions)
            for code, definition in defined.items()
            if any(block.opcode == ASK for block in definition.script.blocks)
        }
        self._hand_overs, self._passage = HandOvers(always_asking), Passage()
        self._uses_of = cache(self._find_uses)
        self.origin_of = cache(self._origin_of)
        self.ingredients = cache(self._ingredients)
        self.templates = cache(self._templates)
        for number, sprite in enumerate(project.sprites):
            for script in sprite.scripts:
                if script.blocks[0].opcode in HATS or script in started:
                    is_called = script.blocks[0].opcode == RECEIVE
                    self._read_script(
                        script.blocks, Context(number, conditional=is_called), signal_of(script.blocks[0])
                    )
            for code, definition in self._definitions[number].items():
                self._read_script(definition.script.blocks[1:], Context(number, code, conditional=True), (number, code))

    def term_of(self, holder: Holder) -> Term:
        number = self._numbers.setdefault(holder, len(self._numbers))
        return Term(number, frozenset({number}), frozenset({holder}), holder)

    def typed_term(self, text: str) -> Term:
        number = self._numbers.setdefault(text, len(self._numbers))
        return Term(number, frozenset({number}), frozenset(), typed=text)

    def typed_sentences(self) -> list[str]:
        """The typed text of all that the project may say, ask or keep."""
        written = (write.value.pieces for writes in self.writes.values() for write in writes)
        said = (
            " ".join(piece.typed or "" for piece in pieces)
            for pieces in (*(each.pieces for each in self.speeches), *written)
        )
        return list(dict.fromkeys(filter(str.strip, said)))

    def origin(self, term: Term) -> Origin:
        if term.typed is not None:
            return Origin.TYPED
        return Origin.COMPUTED if term.holder is None else self.origin_of(term.holder)

    def stock_answer(self, question: QuestionBlock) -> str | None:
        """What a teacher would type at a question that is no part of the task, or None if it is part of it.

        That is "" if the answer is only spoken, as a name is, or the one word that the project waits for, as "yes".
        """
        uses = self._uses_of(question)
        words = {use.casefold() for use in uses if use is not None and use.isalpha()}
        if not uses:
            return ""
        return words.pop() if len(words) == 1 and all(use and use.isalpha() for use in uses) else None

    def is_only_animated(self, sprite: int) -> bool:
        """Whether its costume changes for ever, and in no other way, so that it tells nothing."""
        return sprite in self._animated - self._dressed

    def menu_choices(self) -> list[tuple[str, str]]:
        """Each question that may be a menu, with each typed text that its answer is compared with."""
        return [(each.wording, use) for each in self.questions for use in sorted(filter(None, self._uses_of(each)))]

    def _find_uses(self, question: QuestionBlock) -> set[str | None]:
        uses = set[str | None]()
        for passage in question.passage.onwards():
            uses.update(passage.uses, *(self._uses[holder] for holder in passage.kept_in))
        return uses - {_SPOKEN}

    def _origin_of(self, holder: Holder) -> Origin:
        if holder == ANSWER:
            return Origin.INPUT
        writes = [write for write in self.writes.get(holder, ()) if write.adds or write.value.typed is None]
        steps = [write for write in writes if write.value.step_of == holder or (write.adds and write.value.typed)]
        if holder.kind == "list" or not writes:
            return Origin.COMPUTED
        if steps:
            is_regular = all(write.context.each_pass for write in steps)
            starts_plainly = all(not write.context.each_pass for write in writes if write not in steps)
            is_counter = is_regular and starts_plainly and _WORKED_WITH in self._uses[holder]
            return Origin.COUNTER if is_counter else Origin.COMPUTED
        if all(write.question is not None and not write.adds for write in writes):
            return Origin.INPUT
        (first, *others), source = writes, writes[0].value.holder
        if others or source is None or (first.adds and first.context.looped):
            return Origin.COMPUTED
        if source == ANSWER:
            return Origin.INPUT if first.question is not None or not first.context.guards else Origin.COMPUTED
        # One step only, so that variables which copy each other end the search.
        asked = any(write.question is not None for write in self.writes.get(source, ()))
        is_copy = asked and not first.context.guards and (not first.context.looped or holder.kind == "argument")
        return Origin.INPUT if is_copy else Origin.COMPUTED

    def _ingredients(self, term: Term, with_guards: bool = True) -> frozenset[int]:
        """The numbers of all expressions that go into this one, through any number of variables."""
        found, seen, pending = set[int](), set[Holder](), [term]
        while pending:
            found |= (each := pending.pop()).inside
            for holder in each.reads - seen:
                seen.add(holder)
                found.add(self.term_of(holder).number)
                for write in self.writes.get(holder, ()):
                    pending += [write.value, *(write.context.guards if with_guards else ())]
        return frozenset(found)

    def _templates(self, holder: Holder) -> list[tuple[re.Pattern[str], tuple[Term, ...]]]:
        """The sentences that are put into a holder whole, each with a pattern that has a group for each piece."""
        found = []
        for value in dict.fromkeys(write.value for write in self.writes.get(holder, ()) if not write.adds):
            typed = [piece.typed for piece in value.pieces]
            has_words = any(character.isalpha() for text in typed for character in text or "")
            if has_words and holder not in value.reads and typed.count(None) <= _MOST_TEMPLATE_GAPS:
                pattern = "".join("(.*?)" if text is None else f"({re.escape(text)})" for text in typed)
                found.append((re.compile(pattern, re.DOTALL), value.pieces))
        return sorted(found, key=lambda each: -sum(len(piece.typed or "") for piece in each[1]))

    def _read_script(self, blocks: list[Block], context: Context, signal: object) -> None:
        self._passage, known = self._hand_overs.start_of(signal), len(self.questions)
        # Each body is read by a generator of its own, since a project may nest deeper than Python does.
        readers = [self._read_stack(blocks, context)]
        while readers:
            if body := next(readers[-1], None):
                readers.append(self._read_stack(*body))
            else:
                readers.pop()
        self._hand_overs.end(signal, self._passage, has_asked=len(self.questions) > known)

    def _read_stack(self, blocks: list[Block], context: Context) -> Iterator[tuple[list[Block], Context]]:
        """Yields each body inside the stack, and goes on once that has been read."""
        asked = None
        for block in blocks:
            if block.opcode in _LOOPS_WITH_CONDITION:  # The condition also sees what the body has asked.
                self._passage = where_ways_meet(self._passage)
            self._read_block(block, context, is_after_question=asked == len(self.questions))
            self._passage = self._hand_overs.after(block, context.sprite, self._passage)
            if block.opcode == ASK:
                self._passage, asked = self.questions[-1].passage, len(self.questions)
            elif block.opcode in LOOPS:
                if block.opcode not in _LOOPS_WITH_CONDITION:
                    self._passage = where_ways_meet(self._passage)
                top, conditional = self._passage, context.conditional or block.opcode != "control_forever"
                inner = context._replace(looped=True, each_pass=True, conditional=conditional)
                yield block.inputs.get("SUBSTACK", []), inner
                self._passage.leads_to.append(top)
                self._passage = where_ways_meet(top)
            elif any(mouth in block.inputs for mouth in MOUTHS):
                guards = (*context.guards, self._input(block, "CONDITION", context))
                before, ends = self._passage, []
                for mouth in MOUTHS:
                    self._passage = where_ways_meet(before)
                    yield (
                        block.inputs.get(mouth, []),
                        context._replace(guards=guards, each_pass=False, conditional=True),
                    )
                    ends.append(self._passage)
                self._passage = where_ways_meet(*ends)

    def _read_block(self, block: Block, context: Context, is_after_question: bool) -> None:
        scope, opcode = self._scopes[context.sprite], block.opcode
        target = None
        if "LIST" in block.fields:
            target = Holder("list", scope.list(block.fields["LIST"]))
        elif "VARIABLE" in block.fields:
            target = Holder("variable", scope.variable(block.fields["VARIABLE"]))
        if opcode in SPEECH and block.inputs.get("MESSAGE"):
            self.speeches.append(self._speech(block, "MESSAGE", context))
        elif opcode == ASK:
            speech = self._speech(block, "QUESTION", context)
            wording = "".join("…" if each.typed is None else each.typed for each in speech.pieces)
            self.questions.append(QuestionBlock(wording, Passage()))
            self.speeches.append(speech._replace(question=self.questions[-1]))
        elif target and opcode in ("data_setvariableto", "data_changevariableby"):
            value, adds = self._input(block, "VALUE", context), opcode == "data_changevariableby"
            takes_answer = value.holder == ANSWER and is_after_question
            self.writes[target].append(Write(value, context, adds, len(self.questions) - 1 if takes_answer else None))
            if takes_answer and not adds:
                self._passage.kept_in.add(target)
                return
            if value.step_of == target:
                return
        elif target and opcode in _LIST_WRITERS:
            self.writes[target].append(Write(self._input(block, "ITEM", context), context))
        elif target and opcode == "control_for_each":
            self.writes[target].append(Write(self.typed_term("1"), context._replace(each_pass=True), adds=True))
        elif target and opcode in ("data_showvariable", "data_showlist"):
            self.shown.add(target)
        elif opcode in ("looks_nextcostume", "looks_switchcostumeto"):
            is_endless = context.each_pass and not (context.conditional or self._input(block, "COSTUME", context).reads)
            (self._animated if is_endless else self._dressed).add(context.sprite)
        elif block.signature and (called := self._definitions[context.sprite].get(block.signature.code)):
            for name, slot in zip(called.signature.argument_names, called.signature.argument_ids, strict=False):
                argument = Holder("argument", (context.sprite, block.signature.code, name))
                self.writes[argument].append(Write(self._input(block, slot, context), context))
        self._note_uses(block, context)

    def _speech(self, block: Block, name: str, context: Context) -> SpeechBlock:
        leaves = _leaves(block.inputs[name][0]) if block.inputs.get(name) else ()
        return SpeechBlock(block, tuple(self._term(leaf, context) for leaf in leaves), leaves, context)

    def _note_uses(self, block: Block, context: Context) -> None:
        """Notes for each holder that the block reads whether it is spoken, compared with a text, or worked with."""
        is_speech = block.opcode in SPEECH or block.opcode in (ASK, "text2speech_speakAndWait")
        pending = [(value, _SPOKEN if is_speech else _WORKED_WITH) for value in _values(block)]
        while pending:
            value, use = pending.pop()
            if holder := self._holder(value, context):
                self._uses[holder].add(use)
                if holder == ANSWER:
                    self._passage.uses.add(use)
            if value.opcode == "operator_equals":
                use = next((text for each in _values(value) if (text := _typed_text(each)) is not None), _WORKED_WITH)
            elif value.opcode != "operator_join" or use != _SPOKEN:
                use = _WORKED_WITH
            pending += [(each, use) for each in _values(value)]

    def _input(self, block: Block, name: str, context: Context) -> Term:
        return self._term(block.inputs[name][0], context) if block.inputs.get(name) else self.typed_term("")

    def _term(self, top: Block, context: Context) -> Term:
        if (text := _typed_text(top)) is not None:
            return self.typed_term(text)
        numbers: dict[Block, int] = {}
        reads = set[Holder]()
        for block in reversed(list(Script([top]).walk())):
            holder, key = self._holder(block, context), _typed_text(block)
            if holder:
                reads.add(holder)
            parts = tuple(numbers[each] for each in _values(block))
            fields = tuple(each.value for each in block.fields.values())
            is_plain = holder is not None and not parts and block.opcode != "data_lengthoflist"
            identity = key if key is not None else holder if is_plain else (block.opcode, fields, parts)
            numbers[block] = self._numbers.setdefault(identity, len(self._numbers))
        holder = self._holder(top, context) if numbers[top] in {self._numbers.get(each) for each in reads} else None
        leaves = _leaves(top)
        joined = tuple(self._term(leaf, context) for leaf in leaves) if len(leaves) > 1 else ()
        is_step = top.opcode in ("operator_add", "operator_subtract") and len(numbers) == 3 and len(reads) == 1
        step_of = next(iter(reads)) if is_step and any(map(_typed_text, _values(top))) else None
        return Term(numbers[top], frozenset(numbers.values()), frozenset(reads), holder, None, joined, step_of)

    def _holder(self, block: Block, context: Context) -> Holder | None:
        scope = self._scopes[context.sprite]
        if block.opcode == "sensing_answer":
            return ANSWER
        if block.opcode == "data_variable" and "VARIABLE" in block.fields:
            return Holder("variable", scope.variable(block.fields["VARIABLE"]))
        if "LIST" in block.fields:
            return Holder("list", scope.list(block.fields["LIST"]))
        if block.opcode.startswith("argument_reporter") and "VALUE" in block.fields:
            return Holder("argument", (context.sprite, context.procedure, str(block.fields["VALUE"].value)))
        return None


def _values(block: Block) -> list[Block]:
    return [stack[0] for name, stack in sorted(block.inputs.items()) if stack and not name.startswith("SUBSTACK")]


def _typed_text(block: Block) -> str | None:
    if block.opcode.startswith("argument_") or not (block.shadow and len(block.fields) == 1 and not block.inputs):
        return None
    return from_units(to_text(from_model(next(iter(block.fields.values())).value)))


def _leaves(top: Block) -> tuple[Block, ...]:
    """What a nest of `join` blocks puts side by side."""
    leaves, pending = [], [top]
    while pending:
        block = pending.pop()
        if block.opcode == "operator_join" and block.inputs.get("STRING1") and block.inputs.get("STRING2"):
            pending += [block.inputs["STRING2"][0], block.inputs["STRING1"][0]]
        else:
            leaves.append(block)
    return tuple(leaves)
