"""What costumes cost a run."""

import subprocess
import sys

import pytest

from scratch_judge_gui import judge
from tests.judging.support import write_tests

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
