"""Each key of problem.toml changes a verdict through `scj`."""

import unicodedata

import pytest

from scratch_judge_gui import judge
from tests.problem.support import ECHO, SUM


def says(*texts):
    return "(script (flag) {})".format(" ".join(f'(say "{text}")' for text in texts))


HOARDER = '(list heap) (script (flag) (repeat 5000 (add heap 1)) (say "ok"))'
WALKER = "(sprite Cat (script (flag) (repeat 60 (move 1)) (say (> (timer) 1))))"
HUMMER = '(var n 0) (script (flag) (say "ok") (forever (change n 1)))'
ADDER = "(var A 0) (var b 0) (var sum 0) (script (flag) (set sum (+ A b)) (say sum))"
LISTS = "(list numbers 9 9) (list results 9) (script (flag) (add results (size-of numbers)) (say (item numbers 1)))"
BOTH_WAYS = '(list input) (script (flag) (say (item input 1)) (if (= 1 2) (ask "?")))'
QUIET_LIST = '(list output) (script (flag) (add output "working") (say "ok"))'
THINKER = '(script (flag) (think "a") (say "b"))'
TOKENS = '(script (flag) (ask "read_token") (say (answer)))'

# The key, a project, its input and expected output, and the verdicts without the key and with it.
CASES = [
    ("memory = 20", HOARDER, "", "ok", "AC", "MLE"),
    ("turbo = false", WALKER, "", "true", "WA", "AC"),
    ("must_finish = false", HUMMER, "", "ok", "TLE", "AC"),
    ("game_seconds = 0.05", HUMMER, "", "ok", "TLE", "AC"),
    ('conventions = "scratch-run"', THINKER, "", "ab", "WA", "AC"),
    ('conventions = "plain"', TOKENS, "1 2", "1", "AC", "WA"),
    ('input = {into = "variables", names = ["a", "B"]}', ADDER, "3\n4", "7", "WA", "AC"),
    ('input = {into = "variables", names = ["a", "b"], split = "tokens"}', ADDER, "3 4", "7", "WA", "AC"),
    ('input = {into = "list", names = ["Numbers"]}', LISTS, "5", "5", "WA", "AC"),
    ('input.into = "list"', BOTH_WAYS, "5", "5", "WA", "AC"),
    ('input.into = "ask"', "(list input) (script (flag) (say (item input 1)))", "5", "5", "AC", "WA"),
    ('input.split = "tokens"', SUM, "3 4", "7", "WA", "AC"),
    ('output = {from = "list", names = ["results"]}', LISTS, "", "2", "WA", "AC"),
    ('output.from = "say"', QUIET_LIST, "", "ok", "WA", "AC"),
    ('output.from = "last-say"', says("Hello", "7", ""), "", "7", "WA", "AC"),
    ('output = {from = "variables", names = ["sum", "b"]}', ADDER, "", "0\n0", "WA", "AC"),
    ('check.compare = "tokens"', says("1  2", "3"), "", "1\n2 3", "WA", "AC"),
    ('check.compare = "numbers"', says("Hi!", "It is -12.50."), "", "-12.5", "WA", "AC"),
    ('check.compare = "contains"', says("Hi!", "7 is prime."), "", "is prime", "WA", "AC"),
    ("check.tolerance = 0.01", says("3.141"), "", "3.14", "WA", "AC"),
    ("check.ignore_case = true", says("ĐÚNG"), "", "đúng", "WA", "AC"),
    ("check.allow_extra = true", says("Hello", "7", "Bye"), "", "7", "WA", "AC"),
]


@pytest.mark.parametrize(
    ("key", "program", "given", "expected", "without", "with_it"), CASES, ids=[c[0] for c in CASES]
)
def test_a_key_changes_the_verdict(scj, problem, key, program, given, expected, without, with_it):
    verdicts = [scj(program, problem(toml, (given, expected)), "-t", "300").verdicts for toml in ("", key)]
    assert verdicts == [[without], [with_it]]


@pytest.mark.parametrize(
    ("key", "pairs"),
    [
        ('check.compare = "tokens"', [("1 2", "12"), ("1 2 3", "1 2"), ("1", "1 2"), ("1.0", "1")]),
        ('check.compare = "numbers"', [("It is -12", "12"), ("5 and 12", "12"), ("none", "12"), ("1.2", "12")]),
        ('check.compare = "contains"', [("120", "12"), ("-12", "12"), ("12.5", "12"), ("impossible", "possible")]),
        ("check.tolerance = 0.01", [("3.2", "3.14"), ("NaN", "1"), ("Infinity", "1"), ("y = 1", "x = 1")]),
        ("check.allow_extra = true", [("17", "7"), ("7", "7\n7"), ("", "7")]),
        ("check.ignore_case = true", [("dung", "đúng")]),
    ],
)
def test_a_looser_comparison_still_refuses_wrong_answers(scj, problem, key, pairs):
    assert scj(ECHO, problem(key, *pairs)).verdicts == ["WA"] * len(pairs)


@pytest.mark.parametrize("compare", ["lines", "tokens", "contains"])
def test_composed_and_decomposed_accents_are_equal(scj, problem, compare):
    composed, decomposed = (unicodedata.normalize(form, "Việt 한글") for form in ("NFC", "NFD"))
    folder = problem(
        f'check.compare = "{compare}"', (composed, decomposed), (decomposed, composed), ("Viet 한글", composed)
    )
    assert scj(ECHO, folder).verdicts == ["AC", "AC", "WA"]


def test_time_is_the_problems_unless_a_flag_gives_it(scj, problem):
    slow = '(var n 0) (script (flag) (repeat 1000000 (set n (join (letter 1 n) "x"))) (say "ok"))'
    folder = problem("time = 10", ("", "ok"))
    assert scj(slow, folder).verdicts + scj(slow, folder, "-t", "60000").verdicts == ["TLE", "AC"]


def test_a_wrong_answer_that_never_finishes_is_not_accepted(scj, problem):
    assert scj(HUMMER, problem("must_finish = false\ntime = 50", ("", "no"))).verdicts == ["TLE"]


def test_game_seconds_judges_the_output_so_far(scj, problem):
    ticker = "(var n 0) (script (flag) (forever (change n 1) (say n) (wait 1)))"
    assert scj(ticker, problem("game_seconds = 2.5", ("", "1\n2\n3"), ("", "1\n2"))).verdicts == ["AC", "WA"]


def test_names_are_found_as_people_read_them(scj, problem):
    program = '(var "So\u0302\u0301\u00a0 A " 0) (script (flag) (change "So\u0302\u0301\u00a0 A " 1))'
    toml = 'input = {into = "variables", names = ["số a"]}\noutput = {from = "variables", names = ["SỐ A"]}'
    assert scj(program, problem(toml, ("4", "5"))).verdicts == ["AC"]


def test_a_missing_variable_is_named(scj, problem):
    status, _, errors = scj(ECHO, problem('output = {from = "variables", names = ["total"]}', "1"))
    assert status == 2
    assert 'the variable "total"' in errors


def test_title_secret_and_version_change_no_verdict(scj, problem):
    status, results, errors = scj(ECHO, problem('version = 1\ntitle = "Echo"\nsecret = [2]', "a", ("b", "c")))
    assert (status, [result.get("answer") for result in results], errors) == (0, [None, ["b"]], "")


def test_a_secret_point_that_is_not_there_is_pointed_out(scj, problem):
    assert "secret names point 3" in scj(ECHO, problem("secret = [1, 3]", "a")).errors


def test_subtasks_give_the_score(scj, problem, build_project, monkeypatch):
    toml = "[[subtask]]\npoints = [1]\nscore = 40\n[[subtask]]\npoints = [2, 3]\nscore = 60"
    folder = problem(toml, "a", "b", ("c", "d"))
    run = judge(project_file=build_project(ECHO), test_folder=folder)
    run.wait()
    assert run.score == 40
    monkeypatch.setattr("scratch_judge_gui.cli.terminal.is_watched", lambda: True)
    assert "2 of 3 accepted. Score: 40 of 100." in scj(ECHO, folder).errors


@pytest.mark.parametrize(
    ("toml", "line", "words"),
    [
        ("\ntiem = 500", 2, 'Did you mean "time"?'),
        ('[check]\ncompare = "token"', 2, 'Did you mean "tokens"?'),
        ("[check]\nignore_case = true\ntime = 500", 3, "belongs at the top"),
        ("tolerance = 0.1", 1, "below a line [check]"),
        ("time = 1", 1, "in milliseconds"),
        ("time = 1,5", 1, "no comma"),
        ("title = “Sum”", 1, "straight quotes"),
        ("turbo = True", 1, "small letters"),
        ('start = "key:up"', 1, '"up arrow"'),
        ('[input]\ninto = "variables"', 2, "Name the variables"),
        ("[[subtask]]\nscore = 5\npoints = [1, 9]", 3, "no point 9"),
        ("[subtask]\nscore = 5", 1, "double brackets"),
        ("secret = [0]", 1, "1 or more"),
        ("version = 2\nnew = 1", 1, "newer Scratch Judge"),
    ],
)
def test_a_mistake_is_named_with_its_line(scj, problem, toml, line, words):
    status, _, errors = scj(ECHO, problem(toml, "a"))
    assert status == 2
    assert f"problem.toml, line {line}: " in errors
    assert words in errors
