"""Parses TOML, and names the line of whatever is wrong in it."""

import re
import tomllib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from scratch_judge_gui.files.mistakes import Mistake, line_of
from scratch_judge_gui.messages import JudgeError, Message, joined

_LONG_TEXT = r'"""(?:\\[\s\S]|[^\\])*?"{3,5}' + r"|'''[\s\S]*?'{3,5}"
_TEXT = r'"(?:\\.|[^"\\])*"' + r"|'[^']*'"
# Texts are taken whole, so that a # or a bracket in one means nothing.
TOKEN = re.compile(rf"{_LONG_TEXT}|{_TEXT}|#.*|\n|\S")

_POSITION = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)$")
# tomllib's memory grows with the square of the parts of a dotted key.
_MOST_DOTS = 64
_OVERLONG_KEY = re.compile(rf"(?:\.[ \t]*+(?>[\w-]+|{_TEXT})[ \t]*+){{{_MOST_DOTS}}}")
# tomllib takes such a number, but Python refuses to write it out in a message.
_OVERLONG_NUMBER = re.compile(r"0[xob][0-9a-fA-F_]{3000}")
_Meaning = TypeVar("_Meaning")


def parse_toml(
    text: str, path: Path, interpret: Callable[[dict[str, Any]], _Meaning], advice: dict[str, str]
) -> _Meaning:
    """`interpret` raises `Mistake`. `advice` maps the start of a parser's message to what to tell the teacher."""
    for number, line in enumerate(text.split("\n"), 1):
        if line.count(".") >= _MOST_DOTS and _OVERLONG_KEY.search(line):
            raise error_in_line(
                path,
                number,
                Message("toml.dots", "Over {most} words are joined by dots here. Use fewer.", most=_MOST_DOTS),
            )
    try:
        table = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise error_in_line(path, *_explain_syntax(text, str(error), advice)) from None
    except (RecursionError, ValueError):
        raise _too_much(path) from None
    try:
        return interpret(table)
    except Mistake as mistake:
        raise error_in_line(path, line_of(text, mistake.place), mistake.args[0]) from None
    except ValueError:
        if _OVERLONG_NUMBER.search(text):
            raise _too_much(path) from None
        raise


def error_in_line(path: Path, line: int, why: str) -> JudgeError:
    return JudgeError(Message("settings.mistake", "{file}, line {line}: {why}", file=path, line=line, why=why))


def unreadable_line(why: str) -> Message:
    """`why` is a parser's own English, which only `scj` shows."""
    return Message("line.unreadable", "This line cannot be read ({why}).", why=why).plainly("This line cannot be read.")


def _too_much(path: Path) -> JudgeError:
    return JudgeError(
        Message(
            "toml.too_much", "{file} has too many brackets inside each other, or a number that is too long.", file=path
        )
    )


def _explain_syntax(text: str, message: str, own_advice: dict[str, str]) -> tuple[int, str]:
    """The line, and what is wrong in it. tomllib tells both only in its English."""
    lines = text.rstrip("\n").split("\n")
    position = _POSITION.search(message)
    number = min(int(position[1]), len(lines)) if position and position[1] else len(lines)
    if re.search("[“”„‘’]", lines[number - 1]):
        advice: str = Message("toml.curly", 'Use straight quotes ("), not curly ones.')
    elif "\N{NO-BREAK SPACE}" in lines[number - 1]:
        advice = Message(
            "toml.space", "It has a no-break space, as text copied from a web page may. Type its spaces again."
        )
    elif lines[number - 1].startswith("```"):
        advice = Message("toml.fence", "Delete the lines that begin with ```.")
    elif "\\" in lines[number - 1] and not message.startswith("Unclosed array"):
        advice = Message("toml.backslash", "Write / in place of \\ in a path.")
    else:
        fitting = (words for start, words in own_advice.items() if message.startswith(start))
        advice = next(fitting, Message("toml.syntax", "Look for a missing quote, comma or bracket."))
    return number, joined((unreadable_line(_POSITION.sub("", message)), advice))
