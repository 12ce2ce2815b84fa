import pytest

from scratch_judge_gui.engine import Feed, Machine, compile_project, play, snapshot
from scratch_judge_gui.project import load_project


@pytest.fixture
def machine_for(build_project):
    def make(source, feed=Feed(), **options):  # noqa: B008
        return Machine(compile_project(load_project(build_project(source)), feed), **options)

    return make


@pytest.fixture
def run(machine_for):
    """Runs a program and gives its snapshot."""

    def run_source(source, seconds=5, events=(), **options):
        said = []
        machine = machine_for(source, on_speech=said.append, **options)
        return snapshot(machine, play(machine, seconds, events), said)

    return run_source
