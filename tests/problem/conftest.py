import json
from itertools import count
from pathlib import Path
from typing import NamedTuple

import pytest

from scratch_judge_gui.cli.main import main
from tests.judging.support import write_tests
from tests.problem.support import write_folder


class Judged(NamedTuple):
    status: int
    results: list[dict]
    errors: str

    @property
    def verdicts(self):
        return [result["status"] for result in self.results]


@pytest.fixture
def scj(build_project, capsys):
    """Takes a project's file, or a program to build."""

    def run(project, folder, *flags, command="judge"):
        project = project if isinstance(project, Path) else build_project(project)
        status = main([command, "-p", str(project), "-d", str(folder), "-l", "1", *flags])
        out, errors = capsys.readouterr()
        return Judged(status, json.loads(out or "[]"), errors)

    return run


@pytest.fixture
def problem(tmp_path):
    """Makes a new folder of a problem.toml, pairs of input and expected output, and other files."""
    numbers = count()

    def make(toml, *pairs, files=None):
        folder = write_tests(tmp_path / f"problem {next(numbers)}", *pairs)
        return write_folder(folder, {"problem.toml": toml} | (files or {}))

    return make
