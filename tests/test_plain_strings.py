"""Below the front ends, what a user reads is a `Message`. A plain string would stay English in every language."""

import ast
import re
from functools import cache
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parents[1] / "scratch_judge_gui"
FRONT_ENDS = ("gui", "cli", "__main__.py")


@cache
def core():
    files = [file for file in sorted(PACKAGE.rglob("*.py")) if file.relative_to(PACKAGE).parts[0] not in FRONT_ENDS]
    return [(file, node) for file in files for node in ast.walk(ast.parse(file.read_text(encoding="utf-8")))]


def name_of(node):
    return getattr(node, "id", None) or getattr(node, "attr", "")


def is_plain(node):
    match node:
        case ast.Constant(str(text)):
            return bool(re.search("[A-Za-z]", text))
        case ast.JoinedStr() | ast.Subscript(slice=ast.Slice()) | ast.Call(ast.Name("str")):
            return True
        case ast.Call(ast.Attribute(attr="join" | "format")):
            return True
        case ast.BinOp(left, ast.Add() | ast.Mod(), right) | ast.IfExp(_, left, right):
            return is_plain(left) or is_plain(right)
    return False


@pytest.mark.parametrize(
    "source", ['"Bad."', 'f"{file} is bad."', "str(error)", '" ".join(parts)', 'why + " Mend it."']
)
def test_the_ways_to_lose_a_message_are_known(source):
    assert is_plain(ast.parse(source, mode="eval").body)


def test_no_refusal_is_raised_with_a_plain_string():
    classes = [node for _, node in core() if isinstance(node, ast.ClassDef)]
    refusals = {"JudgeError", "Mistake", "Unreadable"}
    while heirs := {each.name for each in classes if refusals & set(map(name_of, each.bases))} - refusals:
        refusals |= heirs
    assert {"ProjectError", "ClassFileError", "Damaged"} <= refusals
    # The name of another editor is all that this one takes.
    refusals = (refusals - {"FromOtherEditor"}) | {"error_in_line", "nothing_saved", "warn", "_warn"}
    plain = [
        f"{file.relative_to(PACKAGE)}:{node.lineno}"
        for file, node in core()
        if isinstance(node, ast.Call) and name_of(node.func) in refusals and node.args
        if is_plain(node.args[-1 if name_of(node.func) == "error_in_line" else 0])
    ]
    assert plain == []
