"""What costumes cost a run."""

import subprocess
import sys

import pytest

from scratch_judge_gui import judge
from tests.judging.support import write_tests
from tests.stage.costly_costumes import COSTLY, HARMLESS, blank_png, svg

LIBRARIES = """
import sys
from scratch_judge_gui.cli.main import main
main(["run", sys.argv[1]])
print(*sorted({"pygame", "resvg_py"} & set(sys.modules)), sep=",")
"""


@pytest.mark.parametrize(
    ("blocks", "printed"),
    [
        ("(erase) (pen-down) (set-size 300) (point 20) (move 999) (stamp) (say 1)", ["1"]),
        ('(say (touching "_mouse_"))', ["true", "pygame,resvg_py"]),
    ],
)
def test_libraries_are_loaded_only_for_pixels_and_in_silence(build_project, blocks, printed):
    project = build_project(f"(sprite Cat (script (flag) {blocks}))")
    output = subprocess.check_output([sys.executable, "-c", LIBRARIES, project], stdin=subprocess.DEVNULL, text=True)
    assert output.split() == printed


def test_decoding_is_not_charged(build_project, tmp_path):
    """These take far longer to decode than the limit, and more memory too."""
    costumes = " ".join(f"(costume c{number} :width 2000 :height 2000)" for number in range(12))
    project = build_project(
        f"""(sprite Cat {costumes}
          (script (flag) (ask "?") (repeat 12 (next-costume) (if (touching "_mouse_") (say (answer))))))"""
    )
    tests = write_tests(tmp_path / "tests", ("a", "a\n" * 12))
    results = judge({"project_file": project, "test_folder": tests}, time=100).wait()
    assert [result.status for result in results] == ["AC"]


TWICE = '(say (touching "_mouse_")) (set-size 200) (say (touching "_mouse_"))'


@pytest.fixture
def small_budget(monkeypatch):
    """A refusal takes as long as it takes to see the budget passed."""
    monkeypatch.setattr("scratch_judge_gui.stage.svg.cost.COSTUME_SECONDS", 0.3)


@pytest.mark.parametrize("kind", COSTLY)
def test_a_costly_costume_gets_a_stand_in_and_one_warning(run_wearing, small_budget, kind):
    costly = run_wearing(svg(COSTLY[kind]), TWICE)
    assert costly.said == ["true", "true"]
    assert [warning.code for warning in costly.project.warnings] == ["costume.costly"]


@pytest.mark.parametrize("kind", HARMLESS)
def test_what_only_looks_costly_is_drawn(run_wearing, kind):
    harmless = run_wearing(svg(HARMLESS[kind]), TWICE)
    assert (len(harmless.said), harmless.project.warnings) == (2, [])


def test_costumes_share_the_projects_budget(run, tmp_path, monkeypatch):
    monkeypatch.setattr("scratch_judge_gui.stage.budget.PROJECT_SECONDS", 0.1)
    (tmp_path / "big.png").write_bytes(blank_png(1000))
    costumes = " ".join(f'(costume c{number} :file "big.png" :cx 500 :cy 500)' for number in range(8))
    many = run(f'(sprite Cat {costumes} (script (flag) (repeat 8 (say (touching "_mouse_")) (next-costume))))')
    assert (len(many.said), [warning.code for warning in many.project.warnings]) == (8, ["costume.budget"])


def test_a_remembered_answer_does_not_outlive_a_change(run):
    ask = '(say (join (touching-color "#ff0000") (touching "Wall")))'
    changing = run(
        f"""(sprite Wall :x 100 (costume wall :width 20 :height 20 :fill "#0000ff"))
        (sprite Cat (costume small :width 20 :height 20) (costume large :width 200 :height 20)
          (script (flag) (erase) {ask} (pen-color "#ff0000") (pen-down) (pen_setPenSizeTo :SIZE 9) (move 1) {ask}
            (pen-up) (erase) {ask} (next-costume) {ask} (point 0) {ask}))"""
    )
    assert changing.said == ["falsefalse", "truefalse", "falsefalse", "falsetrue", "falsefalse"]
