"""Runs a test folder's files to define its tests. Only a worker process may do this."""

import random
import sys
from pathlib import Path
from types import ModuleType

from scratch_judge_gui.files.test_folder import NO_CODE_FILE, PYTHON_FILE, has_python
from scratch_judge_gui.messages import JudgeError, Message, find, joined
from scratch_judge_gui.testing.errors import LINE_IN_FILE, describe_error
from scratch_judge_gui.testing.suite import Suite, make_current


def load_suite(folder: Path, run_python: bool = True) -> Suite:
    """Raises `JudgeError` with the file and the line."""
    suite = Suite(folder.absolute())
    make_current(suite)
    if (suite.folder / NO_CODE_FILE).is_file():
        from scratch_judge_gui.testing.nocode import define_tests  # Slow to import.

        define_tests(suite.folder / NO_CODE_FILE)
    if run_python and has_python(suite.folder):
        _run_python(suite.folder)
    for name, place in suite.bodiless.values():
        cause = Message("tests.no-body", '{place}: The test "{name}" has no body.', place=place, name=name)
        raise loading_error(folder, cause.advising("Give it a function."))
    return suite


def loading_error(folder: Path, cause: str) -> JudgeError:
    failure = Message("tests.not-loaded", "The behaviour tests in {folder} cannot be loaded.", folder=folder)
    return JudgeError(joined((failure, cause)))


def _run_python(folder: Path) -> None:
    file = folder / PYTHON_FILE
    module = sys.modules[file.stem] = ModuleType(file.stem)
    module.__file__ = str(file)
    # Last, so that a file named random.py cannot break the judge. No caches are left in the teacher's folder.
    sys.path.append(str(folder))
    sys.dont_write_bytecode = True
    random.seed(0)  # Every pupil gets the same tests.
    try:
        exec(compile(file.read_bytes(), str(file), "exec", dont_inherit=True), vars(module))
    except BaseException as error:
        cause = describe_error(error, folder)
        placed = cause if find(cause, LINE_IN_FILE) else joined((PYTHON_FILE, cause), ": ")
        raise loading_error(folder, placed) from None
