"""The flags of `scj`. Their names are those of the npm tool scratch-judge."""

import argparse
import difflib
from dataclasses import dataclass
from typing import Any, NoReturn

from scratch_judge_gui.messages import JudgeError
from scratch_judge_gui.version import __version__

_DESCRIPTION = """\
Judges a Scratch project against a folder of tests (1.in and 1.out, 2.in and
2.out, and so on), and prints the results as JSON."""

_EPILOG = """\
A switch stands alone or takes true or false: -f, -s false.

verdicts:
  AC accepted, WA wrong answer, TLE over the time limit,
  MLE over the memory limit, RE runtime error,
  PENDING to be marked by eye

exit status:
  0 if judging took place, whatever the verdicts; 2 if it could not

other commands:
  scj judge ...          the same as scj ...
  scj mark ...           mark a whole class
  scj explain ...        name the block at fault in one point
  scj run PROJECT        run one project, without tests
  scj hints PROJECT      list blocks that are usually mistakes
  scj similar HAND_INS   list hand-ins that are unusually alike
  scj make-tests FOLDER  add tests, made from the solution
  scj strength FOLDER    count the planted mistakes that the tests catch
  Each explains its own flags with --help.

example:
  scj -p sum.sb3 -d tests -t 2000"""


@dataclass(frozen=True, slots=True)
class Flags:
    """`options` has the flags that were given, under the names that `judge` takes."""

    options: dict[str, Any]
    exit_status: bool
    stray_words: list[str]


class FlagParser(argparse.ArgumentParser):
    """Raises `JudgeError` where argparse would exit. `command` is the one whose help the message points to."""

    def __init__(self, command: str, **texts: Any) -> None:
        super().__init__(command, formatter_class=argparse.RawDescriptionHelpFormatter, allow_abbrev=False, **texts)

    def error(self, message: str) -> NoReturn:
        raise JudgeError(f"{message}. See {self.prog} --help.")


def parse_flags(argv: list[str], command: str = "scj") -> Flags:
    parser = _build_parser(command)
    parsed, rest = parser.parse_known_args(argv)
    for word in rest:
        if word.startswith("-") and word != "--":
            raise JudgeError(_unknown_flag(word.partition("=")[0], parser))
    options = {name: value for name, value in vars(parsed).items() if value is not None}
    needed = {"project_file": "the project with -p", "test_folder": "the test folder with -d"}
    if missing := [words for name, words in needed.items() if name not in options]:
        parser.error(f"Name {' and '.join(missing)}, as in: scj -p sum.sb3 -d tests")
    exit_status = options.pop("exit_status", False)
    return Flags(options, exit_status, [word for word in rest if word != "--"])


def _build_parser(command: str) -> FlagParser:
    parser = FlagParser(command, usage="scj -p PROJECT -d FOLDER [flags]", description=_DESCRIPTION, epilog=_EPILOG)

    def value(short: str, long: str, dest: str, metavar: str, text: str, kind: Any = str) -> None:
        parser.add_argument(short, long, dest=dest, metavar=metavar, type=kind, help=text)

    def switch(names: list[str], dest: str, text: str) -> None:
        parser.add_argument(*names, dest=dest, metavar="true|false", type=_truth, nargs="?", const=True, help=text)

    value("-p", "--project-file", "project_file", "PROJECT", "the Scratch project to judge")
    value("-d", "--test-folder", "test_folder", "FOLDER", "the folder or zip with the tests")
    value(
        "-n",
        "--file-name-format",
        "file_name_format",
        "FORMAT",
        "how the test files are named: 'P1000-#{n}' reads P1000-1.in (default: '#{n}')",
    )
    value("-o", "--test-points", "test_points", "N", "judge points 1 to N (default: all that are found)", _number)
    value(
        "-t", "--max-time", "time", "MS", "CPU milliseconds for each point (default: the problem's, or 1000)", _number
    )
    value(
        "-m",
        "--max-memory",
        "mem",
        "KB",
        "kilobytes of memory for each point (default: the problem's, or 25600, or 40960 with -y false)",
        _number,
    )
    switch(["-s", "--enable-turbo"], "turbo", "run in Scratch's turbo mode (default: the problem's, or true)")
    switch(
        ["-y", "--trace-full-memory"],
        "trace_full_memory",
        "true: the project's scripts, saved data and input count as memory; false: only what the run adds "
        "(default: true)",
    )
    value(
        "-l",
        "--threads-limit",
        "threads_limit",
        "N",
        "how many points run at once; 0 is one for each CPU, -1 is as many as is sensible (default: 0)",
        _number,
    )
    switch(["-f", "--format-result"], "format", "indent the JSON (default: false)")
    switch(["-b", "--debug"], "debug", "say what the judge is doing, on standard error (default: false)")
    switch(["--exit-status"], "exit_status", "exit with status 1 unless every point is AC (default: false)")
    parser.add_argument("-V", "--version", action="version", version=__version__, help="show the version and exit")
    return parser


def _number(text: str) -> int | float:
    """Only reads it. `Options` says which numbers make sense."""
    try:
        number = float(text)
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} is not a number; write digits only, with no unit") from None
    return int(number) if number.is_integer() and abs(number) < 2**53 else number


def _truth(text: str) -> bool:
    if text.lower() not in ("true", "false"):
        raise argparse.ArgumentTypeError(f"{text!r} is neither true nor false")
    return text.lower() == "true"


def _unknown_flag(flag: str, parser: argparse.ArgumentParser) -> str:
    known = [name for action in parser._actions for name in action.option_strings if name.startswith("--")]
    nearest = difflib.get_close_matches(flag, known, n=1)
    return f"There is no flag {flag}. " + (f"Did you mean {nearest[0]}?" if nearest else f"See {parser.prog} --help.")
