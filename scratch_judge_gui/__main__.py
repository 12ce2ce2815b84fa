"""`python -m scratch_judge_gui` opens the window. Workers of every kind are started the same way."""

import sys

from scratch_judge_gui.lazy import lasting_imports


def main() -> None:
    match sys.argv[1:]:
        case ["worker", readings_address]:
            # Before Qt is imported: a worker never needs it.
            with lasting_imports():
                from scratch_judge_gui.judging.pool.worker import serve

            serve(readings_address)
        case ["replay-worker", readings_address]:
            from scratch_judge_gui.replay.remote.worker import serve_replay

            serve_replay(readings_address)
        case ["trial-worker", readings_address]:
            with lasting_imports():
                from scratch_judge_gui.test_making.worker import serve_trials

            serve_trials(readings_address)
        case _:
            from scratch_judge_gui.gui.app import main as open_window

            sys.exit(open_window())


if __name__ == "__main__":
    main()
