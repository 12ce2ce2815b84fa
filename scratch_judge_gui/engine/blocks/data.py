"""Variables and lists."""

from __future__ import annotations

from typing import TYPE_CHECKING

from scratch_judge_gui.engine.blocks.operators import ADD
from scratch_judge_gui.engine.blocks.positions import guessed_item, inline_length, position_in
from scratch_judge_gui.engine.blocks.registry import (
    COMMANDS,
    REPORTERS,
    LowerCommand,
    applying,
    command,
    lowers_command,
    lowers_reporter,
    reporter,
)
from scratch_judge_gui.engine.compiler import ir
from scratch_judge_gui.engine.compiler.casts import cast
from scratch_judge_gui.engine.compiler.code import Code, Writer
from scratch_judge_gui.engine.compiler.kinds import ANY, BLANK, FLOAT, NUMBER, WHOLE
from scratch_judge_gui.engine.compiler.operation import Acts, Takes, operation
from scratch_judge_gui.engine.searching import search, search_numbers
from scratch_judge_gui.engine.values import Items, to_number, to_text
from scratch_judge_gui.project import Block, Value

if TYPE_CHECKING:
    from scratch_judge_gui.engine.compiler.lower import Builder
    from scratch_judge_gui.engine.target import Target

_NOWHERE = -1
_RANDOM_POSITIONS = ("random", "any")
_SHORT_LIST = 32  # Python looks through one quicker than it calls a finder


@lowers_reporter("data_variable")
def _variable(b: Builder, block: Block) -> ir.Expression:
    return ir.ReadVariable(b.variable(block))


@lowers_command("data_setvariableto")
def _set(b: Builder, block: Block) -> ir.Statement:
    return ir.Assign([b.argument(block, "VALUE")], slot=b.variable(block))


@lowers_command("data_changevariableby")
def _change(b: Builder, block: Block) -> ir.Statement:
    slot, amount = b.variable(block), b.argument(block, "VALUE", Takes.NUMBER)
    total = ir.Apply(ADD, [cast(ir.ReadVariable(slot), Takes.NUMBER), amount])
    return ir.Assign([total], slot=slot, always_changes=isinstance(amount, ir.Constant) and amount.value != 0)


def _set_monitor(target: Target, monitor_id: str, shown: bool) -> None:
    if shown:
        target.machine.shown_monitors.add(monitor_id)
    else:
        target.machine.shown_monitors.discard(monitor_id)


def _monitor_block(field: str, shown: bool) -> LowerCommand:
    does = operation(_set_monitor, Acts.QUIETLY)
    return lambda b, block: ir.Perform([ir.Constant(block.fields[field].id or ""), ir.Constant(shown)], operation=does)


COMMANDS["data_showvariable"] = _monitor_block("VARIABLE", shown=True)
COMMANDS["data_hidevariable"] = _monitor_block("VARIABLE", shown=False)
COMMANDS["data_showlist"] = _monitor_block("LIST", shown=True)
COMMANDS["data_hidelist"] = _monitor_block("LIST", shown=False)


def _index(target: Target, position: Value, length: int) -> int:
    """From Scratch's position, which may be a word, to Python's index."""
    if position == "last":
        return length - 1
    if position in _RANDOM_POSITIONS:
        return int(target.machine.dice.roll() * length) if length else _NOWHERE
    number = to_number(position)
    return int(number) - 1 if 1 <= number < length + 1 else _NOWHERE


def _in_range(w: Writer, items: Code, position: Code) -> tuple[str, str, Code] | None:
    if position.constant == "last":
        return items.text, "-1", position
    return position_in(w, items.text, position) if position.kinds & NUMBER else None


def _inline_item(w: Writer, items: Code, position: Code) -> Code | None:
    if not (found := _in_range(w, items, position)):
        return None
    test, index, position = found
    if not position.only(FLOAT | BLANK) and position.constant != "last":
        return Code(w.choose(test, f"{items}[{index}]", f"{w.name(item)}(t, {items}, {{0}})", position), ANY)
    as_number = w.choose(test, f"{items}[{index}]", "0.0", position) if items.only(NUMBER) else None
    return Code(w.choose(test, f"{items}[{index}]", "''", position), ANY, as_number=as_number)


def item(target: Target, items: Items, position: Value) -> Value:
    index = _index(target, position, len(items))
    return "" if index == _NOWHERE else items[index]


def _has_items(items: Items) -> float:
    return float(bool(items))


_HAS_ITEMS = operation(_has_items)
_ITEM = operation(item, inline=_inline_item, guess=guessed_item, fetches=True, native="item")
_RANDOM_ITEM = operation(
    item, draws=lambda items, position: ir.Apply(_HAS_ITEMS, [items]), fetches=True, rolls=True, native="item"
)


@lowers_reporter("data_itemoflist")
def _item(b: Builder, block: Block) -> ir.Expression:
    items, position = b.arguments(block, _ITEM, ("LIST", "INDEX"))
    is_random = isinstance(position, ir.Constant) and position.value in _RANDOM_POSITIONS
    return ir.Apply(_RANDOM_ITEM if is_random else _ITEM, [items, position])


def _inline_replace(w: Writer, items: Code, position: Code, value: Code) -> str | None:
    if not (found := _in_range(w, items, position)):
        return None
    slow = None if position.only(FLOAT | BLANK) else f"{w.name(replace)}(t, {items}, {{0}}, {{1}})"
    return w.branch(found[0], f"{items}[{found[1]}] = {{1}}", slow, found[2], value)


def _guess_replace(w: Writer, items: Code, position: Code, value: Code) -> str:
    return f"{guessed_item(w, items, position)} = {value}"


@command(
    "data_replaceitemoflist",
    "LIST",
    "INDEX",
    "ITEM",
    inline=_inline_replace,
    guess=_guess_replace,
    stores=True,
    native="replace",
)
def replace(target: Target, items: Items, position: Value, value: Value) -> None:
    index = _index(target, position, len(items))
    if index != _NOWHERE:
        items[index] = value


def _inline_add(w: Writer, items: Code, value: Code) -> str:
    return f"if len({items}) < most_items: {items}.append({value})\nelse: t.machine.overfill_list()"


@command("data_addtolist", "LIST", "ITEM", inline=_inline_add, stores=True, native="append")
def add(target: Target, items: Items, value: Value) -> None:
    if len(items) < target.machine.most_items:
        items.append(value)
    else:
        target.machine.overfill_list()


def _inline_insert(w: Writer, items: Code, position: Code, value: Code) -> str | None:
    if position.constant != 1.0:
        return None
    slow = f"{w.name(insert)}(t, {items}, 1.0, {{0}})"
    return w.branch(f"len({items}) < most_items", f"{items}.insert(0, {{0}})", slow, value)


@command("data_insertatlist", "LIST", "INDEX", "ITEM", inline=_inline_insert, stores=True, native="insert")
def insert(target: Target, items: Items, position: Value, value: Value) -> None:
    index = _index(target, position, len(items) + 1)
    if index == _NOWHERE:
        return
    most = target.machine.most_items
    if len(items) >= most:
        target.machine.overfill_list()
    if index < most:
        items.insert(index, value)
        if len(items) > most:
            items.pop()


def _inline_delete(w: Writer, items: Code, position: Code) -> str | None:
    if not (found := _in_range(w, items, position)):
        return None
    slow = None if position.only(FLOAT | BLANK) else f"{w.name(delete)}(t, {items}, {{0}})"
    return w.branch(found[0], f"del {items}[{found[1]}]", slow, found[2])


def _guess_delete(w: Writer, items: Code, position: Code) -> str:
    return f"del {guessed_item(w, items, position)}"


@command("data_deleteoflist", "LIST", "INDEX", inline=_inline_delete, guess=_guess_delete, native="delete")
def delete(target: Target, items: Items, position: Value) -> None:
    if position == "all":
        items.clear()
    elif (index := _index(target, position, len(items))) != _NOWHERE:
        del items[index]


@command("data_deletealloflist", "LIST", inline=lambda w, items: f"{items}.clear()", native="delete_all")
def delete_all(items: Items) -> None:
    items.clear()


@reporter("data_lengthoflist", "LIST", gives=WHOLE, inline=inline_length, native="list_length")
def length(items: Items) -> float:
    return float(len(items))


def _among_numbers(items: Code, wanted: Code) -> bool:
    """Then Python's own search is right."""
    return items.only(NUMBER | BLANK) and wanted.only(NUMBER | BLANK)


def _inline_position(w: Writer, items: Code, wanted: Code) -> str:
    if items.finder:
        return f"{items.finder}.find({wanted}, {_among_numbers(items, wanted)})"
    return f"{w.name(search_numbers if _among_numbers(items, wanted) else search)}({items}, {wanted})"


def _inline_contains(w: Writer, items: Code, wanted: Code) -> str:
    if not _among_numbers(items, wanted):
        return f"({_inline_position(w, items, wanted)} > 0.0)"
    if items.finder:
        found = items.finder + ".find({0}, True) > 0.0"
        return w.choose(f"len({items}) < {_SHORT_LIST}", f"{{0}} in {items}", found, wanted)
    return f"({wanted} in {items})"


@reporter(
    "data_itemnumoflist", "LIST", "ITEM", gives=WHOLE, inline=_inline_position, searches=True, native="position_of"
)
def position_of(items: Items, wanted: Value) -> float:
    return search(items, wanted)


@reporter("data_listcontainsitem", "LIST", "ITEM", inline=_inline_contains, searches=True, native="list_contains")
def contains(items: Items, wanted: Value) -> bool:
    return search(items, wanted) > 0


def list_text(target: Target, items: Items) -> str:
    texts = list(map(to_text, items))
    total = sum(map(len, texts))
    if total > target.machine.memory.longest_text:
        target.machine.memory.refuse_text(total)
    letters = all(isinstance(value, str) and len(value) == 1 for value in items)
    return ("" if letters else " ").join(texts)


LIST_TEXT = operation(list_text, native="list_text")
REPORTERS["data_listcontents"] = applying(LIST_TEXT, "LIST")
