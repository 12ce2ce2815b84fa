"""`scj explain` retraces the run that was marked, whatever the problem's settings."""

import json

import pytest

from scratch_judge_gui.cli.main import main
from tests.judging.support import write_tests

HUM = "(var beat 0) (script (flag) (forever (change beat 1)))"
TICKER = "(var n 0) (script (flag) (forever (change n 1) (say n) (wait 1)))"
VARIABLES = 'input = {into = "variables", names = ["a", "b"]}\noutput = {from = "variables", names = ["x", "y"]}'
TWO_RESULTS = "(var a 0) (var b 0) (var x 0) (var y 0) (script (flag) (change y b) (set x a) (wait 0))"
TOKENS = '(script (flag) (ask "read_token") (think (answer)) (ask "") (say-for (answer) 2) (think "end") (wait 0))'
AFTER = '(think "a") (say "b") (wait 0)'

# The settings, a project, its input and expected output, and the verdict with the block at fault.
CASES = [
    (VARIABLES, TWO_RESULTS, "1\n2", "1\n2", "AC", None),
    (VARIABLES, TWO_RESULTS, "1\n2", "0\n2", "WA", "data_setvariableto"),
    (VARIABLES, TWO_RESULTS, "1\n2", "1\n0", "WA", "data_changevariableby"),
    (
        'output.from = "last-say"',
        '(script (flag) (say "a") (think "b") (say "") (wait 0))',
        "",
        "a",
        "WA",
        "looks_think",
    ),
    ('check.checker = "check.py"', f"(script (flag) {AFTER})", "", "no", "WA", "looks_say"),
    ('check.checker = "check.py"', f"(script (flag) {AFTER})", "", "crash", "RE", None),
    ('check.compare = "tokens"', f"(script (flag) {AFTER})", "", "a c", "WA", "looks_say"),
    ('check.compare = "numbers"', '(script (flag) (say "Hi") (think "is 5") (wait 0))', "", "6", "WA", "looks_think"),
    ('start = "key:a"', f'(script (flag) (say "a")) (script (when-key "a") {AFTER})', "", "x", "WA", "looks_think"),
    ('start = "click:Cat"', f"(sprite Cat (script (when-clicked) {AFTER}))", "", "a\nx", "WA", "looks_say"),
    ('start = "broadcast:go"', f'(script (when-receive "go") {AFTER})', "", "a", "WA", "looks_say"),
    ("", f"(script {AFTER})", "", "x", "WA", "looks_think"),
    ("game_seconds = 2.5", TICKER, "", "1\n2", "WA", "looks_say"),
    ("game_seconds = 2.5", TICKER, "", "1\n2\n3\n4", "WA", "control_wait"),
    ("must_finish = false\nsteps = 400_000", f'(script (flag) (say "a")) {HUM}', "", "a", "AC", None),
    ("must_finish = false\nsteps = 400_000", f'(script (flag) (say "a")) {HUM}', "", "b", "TLE", "control_forever"),
    ("", TOKENS, "1 2", "1 3\nend", "WA", "looks_sayforsecs"),
    ("", TOKENS, "1 2", "1 2\nfin", "WA", "looks_think"),
    (
        'conventions = "scratch-run"',
        '(script (flag) (say "") (think "a") (say "") (think "b"))',
        "",
        "a",
        "WA",
        "looks_think",
    ),
]


@pytest.mark.parametrize(("toml", "program", "given", "expected", "verdict", "opcode"), CASES)
def test_the_block_at_fault(build_project, tmp_path, capsys, toml, program, given, expected, verdict, opcode):
    folder = write_tests(tmp_path / "t", (given, expected))
    (folder / "problem.toml").write_text(toml)
    (folder / "check.py").write_text("def check(input, expected, got): return {'no': False}[expected]")
    flags = ["explain", "-p", str(build_project(program)), "-d", str(folder), "--point", "1"]
    assert main([*flags, "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert (found["status"], found["opcode"]) == (verdict, opcode)
