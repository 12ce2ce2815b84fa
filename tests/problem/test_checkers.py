import psutil
import pytest

from scratch_judge_gui.problem.compare.checkers import CheckerFailed, run_checker
from scratch_judge_gui.problem.settings.model import CheckSettings
from tests.judging.support import is_gone
from tests.problem.support import ECHO

ANY_DIVISOR = """
from helper import divides

def check(input, expected, got):
    print("noise")
    return True if divides(got, expected) else (False, f"{got} does not divide {expected}, given {input}")
"""
TESTLIB_STYLE = """
import pathlib, sys
given, got, expected = (pathlib.Path(name).read_text(encoding="utf-8") for name in sys.argv[1:])
print(f"{given!r} {got!r} {expected!r}", file=sys.stderr)
sys.exit(int(given))
"""


@pytest.fixture
def checked(scj, problem):
    def run(key, source, *pairs, program=ECHO, **files):
        folder = problem(f'[check]\n{key} = "check.py"', *pairs, files={"check.py": source} | files)
        results = scj(program, folder).results
        assert not (folder / "__pycache__").exists()
        return results

    return run


def assert_the_problem_is_blamed(result, words):
    assert (result["status"], result["error"]["name"]) == ("RE", "CheckerFailed")
    assert "The problem is at fault, not the project" in result["details"]
    assert words in result["details"]


def test_a_python_checker_decides_and_explains(checked):
    helper = {"helper.py": "def divides(a, b): return int(b) % int(a) == 0"}
    right, wrong = checked("checker", ANY_DIVISOR, ("3", "12"), ("5", "12"), **helper)
    assert (right["status"], wrong["status"], wrong["answer"]) == ("AC", "WA", ["5"])
    assert wrong["details"] == "Wrong Answer: 5 does not divide 12, given 5"


def test_a_checker_gets_composed_accents(checked):
    source = "def check(input, expected, got): return got == expected == 'caf\\xe9'"
    results = checked("checker", source, ("cafe\u0301", "caf\xe9"), ("caf\xe9", "cafe\u0301"))
    assert [result["status"] for result in results] == ["AC", "AC"]


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("def check(input, expected, got):\n    return 1 / 0", "in line 2 with ZeroDivisionError"),
        ("def check(input, expected, got)", "SyntaxError"),
        ("def judge(): pass", "has no function check"),
        ("def check(input, expected, got): pass", "returned None"),
        ("def check(input, expected, got): return 'no'", "returned 'no'"),
        ("import sys; sys.exit(1)", "SystemExit"),
        ("input()", "EOFError"),
    ],
)
def test_a_python_checker_that_fails_is_the_problems_fault(checked, source, words):
    assert_the_problem_is_blamed(*checked("checker", source, "a"), words)


@pytest.mark.parametrize("hang", ["while True: pass", "import time; time.sleep(600)"])
def test_a_python_checker_that_hangs_is_the_problems_fault_and_the_rest_go_on(checked, monkeypatch, hang):
    monkeypatch.setattr("scratch_judge_gui.judging.pool.watchdog.CHECKER_SECONDS", 1)
    source = f"def check(input, expected, got):\n    if got == 'b': return True\n    {hang}"
    hung, after = checked("checker", source, "a", "b")
    assert_the_problem_is_blamed(hung, "did not finish")
    assert after["status"] == "AC"


def test_a_program_is_called_as_testlib_expects(checked):
    program = '(script (flag) (say "got"))'
    results = checked("program", TESTLIB_STYLE, *((status, "want") for status in "01273"), program=program)
    assert [result["status"] for result in results] == ["AC", "WA", "WA", "WA", "RE"]
    assert results[1]["details"] == r"Wrong Answer: '1\n' 'got\n' 'want\n'"
    assert_the_problem_is_blamed(results[4], "exit status 3")


def test_testlibs_partial_points_are_credit(checked):
    """The input is the exit status and the words of quitp(...) or quitf(_pc(...))."""
    source = "import sys; status, words = open(sys.argv[1]).read().split(' ', 1); print(words); sys.exit(int(status))"
    cases = {
        "7 points 1.0 all right": ("AC", 1),
        "7 points 0.25": ("WA", 0.25),
        "7 points 40 of 100": ("WA", 0.4),
        "7 points_info=x": ("WA", 0),
        "0 partially correct (0) no points": ("WA", 0),
        "3 partially correct (3) few": ("WA", 0.03),
        "50 partially correct (50) half": ("WA", 0.5),
        "0 ok points 0": ("AC", 1),
        "7 points 250": ("RE", 0),
    }
    results = checked("program", source, *cases)
    assert [(result["status"], result["credit"]) for result in results] == list(cases.values())


@pytest.mark.parametrize("source", ["1 / 0", "if", "print('working ' * 500, flush=True); 1 / 0"])
def test_a_program_that_crashes_with_the_status_of_a_wrong_answer_is_the_problems_fault(checked, source):
    assert_the_problem_is_blamed(*checked("program", source, "a"), "Error")


def test_a_program_that_hangs_is_stopped(tmp_path):
    (tmp_path / "check.py").write_text("while True: pass")
    before = set(psutil.Process().children())
    with pytest.raises(CheckerFailed, match="did not finish"):
        run_checker(CheckSettings(program=str(tmp_path / "check.py")), "", "", "", 0.3)
    assert all(map(is_gone, set(psutil.Process().children()) - before))


def test_a_program_that_is_not_compiled_is_explained(scj, problem):
    folder = problem('check.program = "check.cpp"', "a", files={"check.cpp": "int main() {}"})
    assert_the_problem_is_blamed(*scj(ECHO, folder).results, "Compile it")


def test_a_missing_checker_stops_the_judging(scj, problem):
    status, _, errors = scj(ECHO, problem('check.checker = "check.py"', "a"))
    assert status == 2
    assert 'the checker "check.py"' in errors
