import pytest

from scratch_judge_gui.engine import Machine, compile_project, play
from scratch_judge_gui.project import parse_project
from scratch_judge_gui.project.errors import allow_deep_nesting

# Loading does this, and Hypothesis warns if it first happens inside one of its tests.
allow_deep_nesting()


@pytest.fixture
def said_by():
    """Runs a project, given as its file's bytes, and returns what it says."""

    def run(content):
        said = []
        play(Machine(compile_project(parse_project(content)), on_speech=said.append), 5)
        return [speech.text for speech in said]

    return run
