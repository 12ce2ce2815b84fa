"""`scj run`: one project, as a console program or as a snapshot of how it ended."""

import argparse
import json
import math
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from scratch_judge_gui.cli.console import memory_guard, run_in_console
from scratch_judge_gui.cli.terminal import warn
from scratch_judge_gui.engine import DEFAULT_SEED, Event, Machine, OutOfMemory, Speech, compile_project, play, snapshot
from scratch_judge_gui.engine.scene import scene_of
from scratch_judge_gui.messages import JudgeError
from scratch_judge_gui.problem.lines import read_test_file
from scratch_judge_gui.project import load_project
from scratch_judge_gui.stage import Artwork, Painter, PenLayer, Stage
from scratch_judge_gui.version import __version__

_DEFAULT_SECONDS = 60.0
_COULD_NOT_RUN = 2
_EVENTS = '{"frame": 3, "key": "space", "down": true} or {"frame": 5, "mouse": [10, 20]}'


class _Help(argparse.HelpFormatter):
    def add_usage(self, usage: str | None, actions: Any, groups: Any, prefix: str | None = None) -> None:
        super().add_usage(usage, actions, groups, "Usage: ")  # as scratch-run spells it


def main(argv: list[str]) -> int:
    parser = _parser()
    options = parser.parse_args(argv)
    if options.project is None:
        parser.print_help()
        return 0
    if options.json:
        too_much = f"{options.project} used more than 1 GB of memory. Look for endless recursion or endless speech."
        with suppress(OutOfMemory, MemoryError), memory_guard(f"scj: {too_much}", _COULD_NOT_RUN):
            return _print_snapshot(options)
        raise JudgeError(too_much)
    for flag in ("seconds", "input", "events", "screenshot"):
        if getattr(options, flag) is not None:
            parser.error(f"--{flag} needs --json")
    return run_in_console(
        options.project, turbo=options.turbo, seed=options.seed, check=options.check, buffered=options.buffer_stdout
    )


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="scj run",
        formatter_class=_Help,
        usage="scj run project-file [OPTIONS]",
        allow_abbrev=False,
        description="Runs one Scratch project. Its questions read standard input, and what it says is printed.",
    )
    add = parser.add_argument
    add("project", nargs="?", type=Path, metavar="project-file", help="the project's file")
    add("--version", action="version", version=__version__)
    add("--check", action="store_true", help="only check that the project opens")
    add("--buffer-stdout", action="store_true", help="print everything at the end, and nothing after an error")
    add("--no-turbo", dest="turbo", action="store_false", help="let a visible change end the frame")
    add("--seed", type=int, default=DEFAULT_SEED, metavar="N", help="where the random numbers start")
    add = parser.add_argument_group("snapshot").add_argument
    add("--json", action="store_true", help="print the final state as one line of JSON")
    add("--seconds", type=_seconds, metavar="S", help=f"stop after this much game time (default {_DEFAULT_SECONDS:g})")
    add("--input", type=Path, metavar="FILE", help="answers to the questions, one on each line")
    add("--events", type=Path, metavar="FILE", help="a JSON array of key presses and mouse moves")
    add("--screenshot", type=Path, metavar="PNG", help="save the final stage, with bubbles and without monitors")
    return parser


def _seconds(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not seconds >= 0:
        raise argparse.ArgumentTypeError(f"{text!r} is not a number of seconds, such as 2.5")
    return seconds


def _print_snapshot(options: argparse.Namespace) -> int:
    project = load_project(options.project)
    events = read_events(options.events) if options.events else []
    text = read_test_file(options.input) if options.input else ""
    answers = iter(text.removesuffix("\n").split("\n") if text else [])
    said: list[Speech] = []
    artwork = Artwork(project)
    pen_layer = PenLayer(artwork) if options.screenshot else None
    machine = Machine(
        compile_project(project),
        turbo=options.turbo,
        seed=options.seed,
        skip_unknown=True,
        on_speech=said.append,
        answer=lambda question: next(answers, None),
        pixels=lambda machine: Stage(artwork, machine, pen_layer=pen_layer),
    )
    ending = play(machine, _DEFAULT_SECONDS if options.seconds is None else options.seconds, events)
    if options.screenshot:
        _save(options.screenshot, Painter(artwork).paint(scene_of(machine), pen_layer, monitors=False).png())
    for warning in [*project.warnings, *machine.skipped.values(), *machine.tier.warnings]:
        warn(str(warning))
    sys.stdout.write(json.dumps(snapshot(machine, ending, said)) + "\n")
    return 0


def _save(path: Path, content: bytes) -> None:
    try:
        path.write_bytes(content)
    except OSError as error:
        raise JudgeError(f"{path} cannot be written: {error.strerror}") from None


def read_events(path: Path) -> list[Event]:
    """The file of `--events`."""
    try:
        saved = json.loads(read_test_file(path), parse_int=float)
    except (ValueError, RecursionError) as error:
        raise JudgeError(f"{path} is not JSON ({error}). It should be an array of events like {_EVENTS}.") from None
    if not isinstance(saved, list):
        raise JudgeError(f"{path} should hold an array of events like {_EVENTS}.")
    events = list(map(_event, saved))
    if None in events:
        raise JudgeError(f"Event {events.index(None) + 1} in {path} is not understood. Write it like {_EVENTS}.")
    return [event for event in events if event]


def _event(saved: object) -> Event | None:
    match saved:
        case {"frame": float(frame), "key": str(key), "down": bool(down)} if frame.is_integer():
            return Event(int(frame), key=key, down=down)
        case {"frame": float(frame), "mouse": [float(x), float(y)], **rest} if frame.is_integer():
            button = rest.get("down")
            if math.isfinite(x + y) and isinstance(button, bool | None):
                return Event(int(frame), mouse=(x, y), down=button)
    return None
