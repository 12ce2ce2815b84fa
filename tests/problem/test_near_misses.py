import pytest

from scratch_judge_gui.problem import read_settings, write_settings
from scratch_judge_gui.problem.compare.suggestion import Suggestion
from tests.problem.support import SUM

ASKS = '(var a 0) (var b 0) (script (flag) (ask "a?") (set a (answer)) (ask "b?") (set b (answer)) {})'
MUSIC = "(var beat 0) (script (flag) (forever (change beat 1) (wait 1)))"
IN_A_SENTENCE = ASKS.format('(say (join "The sum is " (+ a b)))')

# What is in the way, a project, its input and expected output, and its verdict.
MISSES = [
    ("endless", SUM + MUSIC, "3\n4", "7", "TLE"),
    ("sentence", IN_A_SENTENCE, "3\n4", "7", "WA"),
    ("sentence", ASKS.format('(say (join (join a " plus 4 is ") (+ a b)))'), "3\n4", "7", "WA"),
    ("sentence", ASKS.format('(say (join a " is odd!"))'), "3\n4", "odd", "WA"),
    ("case", ASKS.format('(say "Yes")'), "3\n4", "YES", "WA"),
    ("rounding", SUM, "0.1\n0.2", "0.3", "WA"),
    ("spacing", ASKS.format("(say a) (say b)"), "3\n4", "3 4", "WA"),
    ("extra", '(script (flag) (say-for "Hello!" 2)) ' + SUM, "3\n4", "7", "WA"),
    ("variable", "(var total 0)" + ASKS.format("(set total (+ a b))"), "3\n4", "7", "WA"),
    ("list", "(list sums 1)" + ASKS.format("(add sums (+ a b))"), "3\n4", "7", "WA"),
    ("speech", "(list output)" + ASKS.format("(if (= a 0) (add output a)) (say (+ a b))"), "3\n4", "7", "WA"),
    ("speech", "(list output)" + ASKS.format("(add output a) (add output b) (say (+ a b))"), "3\n4", "7", "WA"),
    ("one-by-one", SUM, "3 4", "7", "WA"),
    ("one-by-one", IN_A_SENTENCE, "3 4", "7", "WA"),
    ("endless", IN_A_SENTENCE + MUSIC, "3\n4", "7", "TLE"),
    ("one-by-one", IN_A_SENTENCE + MUSIC, "3 4", "7", "WA"),
]


@pytest.mark.parametrize(("kind", "program", "given", "expected", "verdict"), MISSES, ids=[m[0] for m in MISSES])
def test_a_near_miss_keeps_its_verdict_and_names_settings_that_accept_it(
    scj, problem, kind, program, given, expected, verdict
):
    folder = problem("time = 100", (given, expected))
    (result,) = scj(program, folder).results
    assert (result["status"], result["suggestion"]["kind"]) == (verdict, kind)
    assert "Nearly right: " in result["details"]
    write_settings(folder, Suggestion((kind,), result["suggestion"]["changes"]).apply(read_settings(folder)))
    assert scj(program, folder).verdicts == ["AC"]


@pytest.mark.parametrize(
    "program",
    [
        ASKS.format("(say (* a b))"),
        ASKS.format('(say (join "The sum is " 17))'),
        ASKS.format("(say 7.1)"),
        ASKS.format("(set a 7) (say 8)"),
        ASKS.format("(say 8)") + MUSIC,
    ],
)
def test_a_wrong_answer_is_no_near_miss(scj, problem, program):
    (result,) = scj(program, problem("time = 100", ("3\n4", "7"))).results
    assert result["status"] != "AC"
    assert "suggestion" not in result
    assert "Nearly" not in result["details"]
