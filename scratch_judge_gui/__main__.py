"""`python -m scratch_judge_gui` opens the window. The judge starts its workers the same way."""

import sys


def main() -> None:
    match sys.argv[1:]:
        case ["worker", gauge_address]:
            # Before Qt is imported: a worker never needs it.
            from scratch_judge_gui.judging.worker import serve

            serve(gauge_address)
        case _:
            from scratch_judge_gui.gui.app import main as open_window

            sys.exit(open_window())


if __name__ == "__main__":
    main()
