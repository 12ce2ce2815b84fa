"""Scratch 3's flat table of blocks, read into scripts."""

from functools import cached_property

from scratch_judge_gui.messages import Message
from scratch_judge_gui.project import json_values
from scratch_judge_gui.project.errors import Damaged, too_deep
from scratch_judge_gui.project.json_values import (
    JsonObject,
    as_list,
    as_number,
    as_object,
    as_text,
    as_value,
    in_javascript_order,
    item,
)
from scratch_judge_gui.project.limits import MAX_NESTING
from scratch_judge_gui.project.model import Block, Field, Script, Signature

# Blocks that are saved as a short array, by the array's first number: the opcode and its one field.
_SHORT_FORMS: dict[float, tuple[str, str]] = {
    4: ("math_number", "NUM"),
    5: ("math_positive_number", "NUM"),
    6: ("math_whole_number", "NUM"),
    7: ("math_integer", "NUM"),
    8: ("math_angle", "NUM"),
    9: ("colour_picker", "COLOUR"),
    10: ("text", "TEXT"),
    11: ("event_broadcast_menu", "BROADCAST_OPTION"),
    12: ("data_variable", "VARIABLE"),
    13: ("data_listcontents", "LIST"),
}


def read_scripts(table: JsonObject, sprite_name: str) -> list[Script]:
    reader = _Reader(table, sprite_name)
    scripts = []
    # Scripts start in this order.
    for block_id in in_javascript_order(table):
        saved = table[block_id]
        if isinstance(saved, list):
            loose = _short_form(block_id, saved)
            if loose and not loose.shadow:
                scripts.append(Script([loose], as_number(item(saved, 3)), as_number(item(saved, 4))))
        elif as_object(saved).get("topLevel") and not saved.get("shadow"):
            scripts.append(Script(reader.stack(block_id, 0), as_number(saved.get("x")), as_number(saved.get("y"))))
    return scripts


class _Reader:
    def __init__(self, table: JsonObject, sprite_name: str) -> None:
        self._table = table
        self._sprite_name = sprite_name
        self._open: set[str] = set()
        # A block with two parents is read twice. Scratch runs such files, but they must not multiply without end.
        self._reads_left = 4 * len(table) + 1000

    def stack(self, first: object, depth: int) -> list[Block]:
        if depth > MAX_NESTING:
            raise too_deep(self._sprite_name)
        blocks = []
        block_id = first
        while isinstance(block_id, str) and isinstance(saved := self._table.get(block_id), dict):
            self._reads_left -= 1
            if block_id in self._open or self._reads_left < 0:
                raise Damaged(
                    Message(
                        "project.knot", 'blocks in "{name}" are linked in a ring or a tangle', name=self._sprite_name
                    )
                )
            self._open.add(block_id)
            blocks.append(self._block(block_id, saved, depth))
            block_id = saved.get("next")
        self._open.difference_update(block.id for block in blocks)
        return blocks

    def _block(self, block_id: str, saved: JsonObject, depth: int) -> Block:
        block = Block(block_id, as_text(saved.get("opcode")), shadow=bool(saved.get("shadow")))
        for name, field in as_object(saved.get("fields")).items():
            block.fields[name] = _field(item(field, 0), item(field, 1))
        for name, slot in as_object(saved.get("inputs")).items():
            content = item(slot, 1)
            if self._is_lost(_shadow(slot)) and (not content or self._is_lost(content)):
                content = self._first_shadows.get((block.opcode, name), [10.0, ""])
            if isinstance(content, str) and isinstance(self._table.get(content), list):
                content = self._table[content]
            if isinstance(content, list):
                short = _short_form(f"{block_id}/{name}", content)
                block.inputs[name] = [short] if short else []
            else:
                block.inputs[name] = self.stack(content, depth + 1)
        if "proccode" in (mutation := as_object(saved.get("mutation"))):
            block.signature = _signature(mutation)
        return block

    def _is_lost(self, block_id: object) -> bool:
        return isinstance(block_id, str) and block_id not in self._table

    @cached_property
    def _first_shadows(self) -> dict[tuple[str, str], list[object]]:
        """By opcode and input. The editor fills a slot whose typed value was lost with that of the first like it."""
        shadows: dict[tuple[str, str], list[object]] = {}
        for block_id in in_javascript_order(self._table):
            saved = as_object(self._table[block_id])
            for name, slot in as_object(saved.get("inputs")).items():
                if isinstance(shadow := _shadow(slot), list):
                    shadows.setdefault((as_text(saved.get("opcode")), name), shadow)
        return shadows


def _shadow(slot: object) -> object:
    """A slot begins with 1 if it holds only a shadow, 2 if only a block, and 3 if a block covers a shadow."""
    return None if item(slot, 0) == 2 else item(slot, 1 if item(slot, 0) == 1 else 2)


def _field(value: object, field_id: object) -> Field:
    return Field(as_value(value), as_text(field_id) or None)


def _short_form(block_id: str, saved: list[object]) -> Block | None:
    form = _SHORT_FORMS.get(as_number(item(saved, 0)))
    if form is None:
        return None
    opcode, name = form
    field = _field(item(saved, 1), item(saved, 2))
    return Block(block_id, opcode, fields={name: field}, shadow=not opcode.startswith("data_"))


def _signature(mutation: JsonObject) -> Signature:
    def array(key: str) -> list[object]:
        return as_list(json_values.parse(as_text(mutation.get(key)) or "[]"))

    return Signature(
        code=as_text(mutation["proccode"]),
        argument_ids=tuple(map(as_text, array("argumentids"))),
        argument_names=tuple(map(as_text, array("argumentnames"))),
        argument_defaults=tuple(map(as_value, array("argumentdefaults"))),
        warp=mutation.get("warp") in (True, "true"),
    )
