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


PRIMES = [("7\n0", "prime"), ("9\n0", "not prime")]
SUMS = [("3\n3", "6"), ("1\n4", "5"), ("10\n2", "12"), ("7\n1", "8")]


@pytest.mark.parametrize(
    ("blocks", "pairs"),
    [
        ('(say "not prime")', PRIMES),
        ('(say "not prime")', PRIMES[:1]),
        ('(if-else (= a 7) (then (say "It is prime")) (else (say "It is not prime")))', PRIMES),
        ('(say (join "The factorial of " (join a " is 0.")))', [("1\n5", "1")]),
        ("(say a) (say 0)", [("1\n5", "1")]),
        ("(set a (+ a a))", SUMS),
        ('(say (join "The sum is " (+ a a)))', SUMS),
    ],
)
def test_no_rule_is_offered_that_would_pass_a_wrong_program(scj, problem, blocks, pairs):
    results = scj(ASKS.format(blocks), problem("", *pairs)).results
    assert results[0]["status"] == "WA"
    assert not any("suggestion" in result for result in results)


@pytest.mark.parametrize(
    ("blocks", "pairs"),
    [
        ("(set a (+ a b))", SUMS),
        ('(say (join "The factorial of " (join a " is 1.")))', [("1\n5", "1")]),
        ('(say (join "Of 2 numbers, the first is " (+ a 1)))', [("3\n5", "4"), ("8\n1", "9")]),
    ],
)
def test_a_rule_that_holds_for_the_other_points_is_offered(scj, problem, blocks, pairs):
    assert all("suggestion" in result for result in scj(ASKS.format(blocks), problem("", *pairs)).results)


def test_a_rule_that_confuses_two_expected_answers_is_warned_of(scj, problem):
    judged = scj(ASKS.format('(say "not prime")'), problem('check.compare = "contains"', *PRIMES))
    assert '"not prime" passes where "prime" is expected' in judged.errors
    assert "passes where" not in scj(SUM, problem('check.compare = "contains"', *SUMS)).errors


def test_a_run_that_stopped_at_a_question_says_so(scj, problem):
    (result,) = scj(ASKS.format("(say (+ a b))"), problem("", ("3", "7"))).results
    assert result["details"].endswith('no output. The project was still asking "b?" when the input ran out.')
