"""`scj`: picks the command, and turns errors into a message and an exit status."""

import os
import sys

from scratch_judge_gui.messages import JudgeError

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
    if argv[:1] == ["run"]:
        from scratch_judge_gui.cli import run

        return run.main(argv[1:])

    if argv[:1] == ["explain"]:
        from scratch_judge_gui.cli import explain

        return explain.main(argv[1:])

    if argv[:1] == ["mark"]:
        from scratch_judge_gui.cli import mark

        return mark.main(argv[1:])

    from scratch_judge_gui.cli import judge

    return judge.main(argv[1:] if argv[:1] == ["judge"] else argv)
