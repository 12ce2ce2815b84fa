"""`scj`: picks the command, and turns errors into a message and an exit status."""

import os
import sys
from importlib import import_module

from scratch_judge_gui.files.temporary import remove_leftovers
from scratch_judge_gui.messages import JudgeError

# Each command's module.
_COMMANDS = {name: name for name in ("judge", "run", "explain", "mark", "hints", "similar", "strength")}
_COMMANDS["make-tests"] = "make_tests"

_COULD_NOT_JUDGE = 2
_INTERRUPTED = 130
_READER_LEFT = 141


def main(argv: list[str] | None = None) -> int:
    try:
        return _dispatch(sys.argv[1:] if argv is None else argv)
    except JudgeError as error:
        from scratch_judge_gui.cli.terminal import tell

        tell(f"scj: {error}")
        return _COULD_NOT_JUDGE
    except KeyboardInterrupt:
        print("scj: Stopped.", file=sys.stderr)
        return _INTERRUPTED
    except BrokenPipeError:
        # As in `scj ... | head`. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _READER_LEFT


def _dispatch(argv: list[str]) -> int:
    # Each command is imported when it is asked for, so that none waits for the others to load.
    if argv[:1] and argv[0] in _COMMANDS:
        name, argv = _COMMANDS[argv[0]], argv[1:]
    else:
        name = "judge"
    remove_leftovers()
    status: int = import_module(f"scratch_judge_gui.cli.{name}").main(argv)
    return status
