"""Making tests from a solution, and measuring their strength."""

import json
import threading

import pytest

from scratch_judge_gui import judge
from scratch_judge_gui.cli.main import main
from scratch_judge_gui.engine import compile_project
from scratch_judge_gui.judging.prepare import prepare_problem
from scratch_judge_gui.messages import JudgeError, find
from scratch_judge_gui.problem import read_settings
from scratch_judge_gui.problem.editing import load_pairs
from scratch_judge_gui.project import load_project, parse_project
from scratch_judge_gui.resources import EXAMPLES
from scratch_judge_gui.test_making.filling import LEAST_STEPS, steps_to_allow
from scratch_judge_gui.test_making.making import make_tests
from scratch_judge_gui.test_making.packing import pack
from scratch_judge_gui.test_making.runner import Cancelled, Runner
from scratch_judge_gui.test_making.solution import Solution
from scratch_judge_gui.test_making.strength import measure_strength
from scratch_judge_gui.testing import actions
from scratch_judge_gui.testing.nocode import model, write
from tests.test_making.programs import AS_TEACHER, FROM_ZERO, LARGEST, NUMBERS, ONE_NUMBER, POSITIVE, ask, script


def test_weak_tests_are_shown_up_and_made_strong(problem, build_project, capsys):
    folder = problem(LARGEST, NUMBERS, POSITIVE)
    (folder / "1.in").write_bytes(own := b"3\r\n1\r\n5\r\n2")
    assert main(["strength", str(folder)]) == 0
    weak = json.loads(capsys.readouterr().out)
    assert weak["planted"] == weak["caught"] + len(weak["survivors"]) > weak["caught"]
    blocks = {block.id for script in load_project(folder / "mine.sb3").sprites[1].scripts for block in script.walk()}
    assert all(each["sprite"] == "Cat" and each["block"] in blocks and each["message"] for each in weak["survivors"])

    assert main(["make-tests", str(folder), "--count", "12", "--subtasks"]) == 0
    assert json.loads(capsys.readouterr().out) == {"added": list(range(3, 15))}
    assert (folder / "1.in").read_bytes() == own
    made = [(list(map(int, pair.input.split())), int(pair.expected)) for pair in load_pairs(folder)[2:]]
    assert all(count == len(values) and max(values) == largest for (count, *values), largest in made)
    sizes = [numbers[0] for numbers, _ in made]
    assert sizes == sorted(sizes) and (sizes[0], sizes[-1]) == (1, 300)
    assert sorted(point for each in read_settings(folder).subtasks for point in each.points) == list(range(1, 15))
    assert "WA" in [each.status for each in judge(project_file=build_project(FROM_ZERO), test_folder=folder).wait()]
    main(["strength", str(folder)])
    strong = json.loads(capsys.readouterr().out)
    assert (strong["caught"], strong["survivors"], len(strong["steps"])) == (weak["planted"], [], 14)


def test_the_same_seed_gives_the_same_tests_and_a_rare_branch_is_reached(solution):
    rare = script(f"{ask('a', 'b')} (if-else (= (+ a b) 77777) (then (say 1)) (else (say a)))")
    made = [make_tests(solution(rare, "[[inputs]]\nwhole = [1, 60000]\n" * 2), 8, seed).pairs for seed in (3, 3, 4)]
    assert made[0] == made[1] != made[2]
    assert all(any(sum(map(int, pair.input.split())) == 77777 for pair in pairs) for pairs in made)


@pytest.mark.parametrize(
    ("blocks", "words"),
    [
        ("(say (+ a (random 1 2)))", "random numbers"),
        ("(until (< a 50) (change b 1)) (say a)", "does not end on the input"),
        ("(if (= a 37) (robot_beep :NOTE 60)) (say a)", 'input "37"'),
        (f"{ask('b')} (say b)", "still asking"),
        ("(say (+ a 1))", "does not pass test 1"),
    ],
)
def test_no_test_is_written_from_a_solution_that_cannot_be_trusted(problem, capsys, blocks, words):
    pairs = [("1", "1")] * ("test 1" in words)
    folder = problem(script(ask("a") + blocks), f"steps = 100000\n{ONE_NUMBER}", pairs)
    assert main(["make-tests", str(folder)]) == 2
    assert words in capsys.readouterr().err
    assert load_pairs(folder) == pairs


def test_lost_digits_and_unread_input_are_told(solution):
    made = make_tests(solution(script(f"{ask('a')} (set r 1) (repeat a (set r (* r 3))) (say r)"), ONE_NUMBER * 2), 5)
    assert all(
        any(find(each, code) for each in made.warnings) for code in ("solution.lost-digits", "solution.reads-part")
    )
    assert [pair.expected for pair in made.pairs] == [str(3 ** int(pair.input.split()[0])) for pair in made.pairs]


PARITY = '(if-else (= (mod a 2) 0) (then (say (join a " is even."))) (else (say (join a " is odd."))))'


@pytest.mark.parametrize(
    ("blocks", "pairs", "answer"),
    [
        ('(say (join (join "Twice " a) (join " is " (* a 2)))) (say "Bye")', [], lambda a: 2 * a),
        (PARITY, [], lambda a: ("even", "odd")[a % 2]),
        (PARITY, [("2", "even")], lambda a: ("even", "odd")[a % 2]),
        ("(set r (* a a)) (show-var r)", [("3", "9")], lambda a: a * a),
        ("(clear items) (add items (+ a 1)) (add items (+ a 2)) (show-list items)", [], lambda a: f"{a + 1}\n{a + 2}"),
    ],
)
def test_a_solution_that_talks_gives_bare_answers(solution, blocks, pairs, answer):
    made = make_tests(solution(script('(say "Hello") ' + ask("a") + blocks), AS_TEACHER + ONE_NUMBER, pairs), 6).pairs
    assert [pair.expected for pair in made] == [str(answer(int(pair.input))) for pair in made] != []


def test_a_fault_that_no_input_can_tell_does_not_count_and_unrun_blocks_are_named(solution):
    blocks = f"{ask('a')} (set b 5) (if (> a 50) (change a 1) (change a 1)) (say a)"
    strength = measure_strength(solution(script(blocks), ONE_NUMBER, [("7", "7")]))
    assert strength.harmless and strength.survivors
    assert not any("set [b]" in each.fault.message() for each in strength.survivors)
    assert all(int(each.witness.input) >= 49 for each in strength.survivors)
    assert [spot.block.opcode for spot in strength.unrun] == ["data_changevariableby"]


GAME = """(sprite Cat (script (flag) (show) (go-xy 0 0))
  (script (when-key "right arrow") (change-x 10)) (script (when-key "left arrow") (change-x -10)))"""


def test_game_tests_are_measured_too(runner, problem):
    folder = problem(GAME)
    check = model.Check(model.When.NOW, model.Subject.X, ("Cat",), model.Relation.BETWEEN, (5, 20))
    steps = (actions.GreenFlag(), actions.Press("right arrow"), actions.Wait(0.2), check)
    write(folder / "behaviour.toml", model.NoCodeSuite((model.Scenario("goes right", steps),)))
    strength = measure_strength(Solution(runner, prepare_problem(folder)))
    told = [each.fault.message() for each in strength.survivors]
    assert "“change x by (-10)” is removed." in told and "“change x by (10)” is removed." not in told
    assert strength.caught and "“show” is removed." not in told
    assert [spot.block.opcode for spot in strength.unrun] == ["event_whenkeypressed"]


def test_work_can_be_cancelled(problem):
    folder = problem(script("(forever (change a 1)) (say a)"), f"time = 600000\n{ONE_NUMBER}", [("1", "1")])
    with Runner() as runner, pytest.raises(Cancelled):
        threading.Timer(0.5, runner.cancel).start()
        make_tests(Solution(runner, prepare_problem(folder)))


def test_a_checker_runs_only_if_it_may(solution):
    with pytest.raises(JudgeError, match="may not run"):
        measure_strength(solution(LARGEST, '[check]\nchecker = "check.py"\n', POSITIVE))


def test_a_packed_project_is_the_same_program():
    for file in EXAMPLES.rglob("right.sb3"):
        project = load_project(file)
        again = parse_project(pack(project))
        assert compile_project(again).source == compile_project(project).source
        assert [each.read() for each in again.stage.costumes] == [each.read() for each in project.stage.costumes]


def test_a_text_keeps_its_digits_and_its_greeting(solution):
    words = AS_TEACHER + '[[inputs]]\nwords = [1, 6]\nletters = "ab12"\n'
    twice = script(ask("a") + '(set r "") (repeat 2 (set r (join r a))) (say (join "Twice: " r))')
    hello = script(ask("a") + '(say (join "Hello " a))')
    for program, pairs, answer in [
        (twice, [("12", "1212"), ("x", "xx")], "{0}{0}"),
        (hello, [("Amy", "Hello Amy"), ("Bo", "Hello Bo")], "Hello {0}"),
    ]:
        made = make_tests(solution(program, words, pairs), 6).pairs
        assert [pair.expected for pair in made] == [answer.format(pair.input) for pair in made] != []


def test_the_step_limit_is_round_and_far_above_the_solutions_count():
    assert (steps_to_allow([12]), steps_to_allow([12, 1_234_567])) == (LEAST_STEPS, 40_000_000)


def test_a_solution_that_answers_each_input_in_turn_keeps_every_answer(solution):
    verdict = '(if-else (= (mod a 2) 0) (then (say (join a " is even"))) (else (say (join a " is odd"))))'
    inputs = '[[inputs]]\nname = "n"\nwhole = [2, 4]\n[[inputs]]\nwhole = [1, 99]\ntimes = "n"\n'
    made = make_tests(solution(script(f"{ask('b')} (repeat b {ask('a')} {verdict})"), AS_TEACHER + inputs, []), 4).pairs
    expected = [[("even", "odd")[int(number) % 2] for number in pair.input.split()[1:]] for pair in made]
    assert [pair.expected.split() for pair in made] == expected != []
