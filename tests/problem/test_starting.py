import pytest

MANY_WAYS = """(script (when-stage-clicked) (say "stage"))
    (sprite Cat :hidden true
      (script (flag) (say "flag")) (script (when-key "space") (say "space")) (script (when-key "a") (say "a"))
      (script (when-clicked) (say "click")) (script (when-receive "Go on") (say "message")))"""


@pytest.mark.parametrize(
    ("start", "said"),
    [
        ("flag", "flag"),
        ("key:space", "space"),
        ("key:A", "a"),
        ("click:cat", "click"),
        ("click:Stage", "stage"),
        ("broadcast:go\u00a0on", "message"),
    ],
)
def test_the_problem_chooses_the_start(scj, problem, start, said):
    assert scj(MANY_WAYS, problem(f'start = "{start}"', ("", said))).verdicts == ["AC"]


@pytest.mark.parametrize(
    ("hat", "words"),
    [
        ('(when-key "space")', 'pressing the key "space"'),
        ('(when-key "any")', 'pressing the key "any"'),
        ("(when-clicked)", 'clicking "Cat"'),
        ('(when-receive "go")', 'broadcasting "go"'),
        ('(when-backdrop "night")', 'the backdrop "night"'),
        ('(when-above "TIMER" 1)', "its only stack of blocks"),
        ("", "its only stack of blocks"),
    ],
)
def test_a_project_with_no_green_flag_is_started_its_only_way_and_the_result_says_so(scj, problem, hat, words):
    program = f'(sprite Cat (script {hat} (ask "?") (greet (answer))) (define (greet who) (say who)))'
    judged = scj(program, problem("", "hi", ("hi", "bye")))
    assert judged.verdicts == ["AC", "WA"]
    assert all(words in result["details"] for result in judged.results)


@pytest.mark.parametrize("top", ['(greet "hi")', '(repeat 1 (greet "hi"))', '(if (= 1 1) (greet "hi"))'])
def test_a_loose_stack_may_begin_with_any_block(scj, problem, top):
    assert scj(f"(script {top}) (define (greet who) (say who))", problem("", ("", "hi"))).verdicts == ["AC"]


def test_a_script_that_another_sets_off_is_no_way_in(scj, problem):
    program = '(script (when-key "a") (broadcast "go")) (script (when-receive "go") (say "hi"))'
    assert scj(program, problem("", ("", "hi"))).verdicts == ["AC"]


def test_a_loose_stack_is_not_run_beside_a_green_flag(scj, problem):
    assert scj('(script (flag) (say "hi")) (script (say "old"))', problem("", ("", "hi"))).verdicts == ["AC"]


def test_no_guess_is_made_between_two_ways(scj, problem):
    judged = scj('(script (when-key "a") (say "hi")) (script (when-key "b") (say "hi"))', problem("", ("", "hi")))
    assert judged.verdicts == ["WA"]
    assert "no single other way to start" in judged.errors


def test_a_start_that_the_project_lacks_is_named(scj, problem):
    status, _, errors = scj(MANY_WAYS, problem('start = "click:Dog"', "a"))
    assert status == 2
    assert 'start = "click:Dog"' in errors
