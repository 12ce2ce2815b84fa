"""The native tier may change nothing but speed, so nearly every test runs a program with it and without."""

import json
import math
import random
import subprocess
import sys
from collections import Counter
from contextlib import nullcontext
from pathlib import Path

import pytest

from scratch_judge_gui.engine import Event, Feed, Machine, MemoryLimit, Slot, compile_project, play
from scratch_judge_gui.engine.native.scripts import NativeScript
from scratch_judge_gui.project import load_project
from tools import sbuild, tiers
from tools.random_programs import NUMBERS, TEXTS

CASES = [
    case for kind in ("conformance", "found") for case in (Path(__file__).parents[1] / "cases" / kind).glob("*.sbs")
]
COUNT = "(var i 0) (script (flag) (repeat 200000 (change i 1)))"


@pytest.fixture
def compiled(build_project):
    return lambda source, feed=Feed(): compile_project(load_project(build_project(source)), feed)  # noqa: B008


@pytest.fixture
def same_in_both(compiled):
    """Gives how the program ended. Its first list gets the lines."""

    def run(source, switch="by itself", lines=None, answers=(), seconds=600, **options):
        program = compiled(source, Feed(Slot(0, 0)) if lines else Feed())

        def start(machine):
            if lines:
                machine.write_list(Slot(0, 0), lines)
            return play(machine, seconds)

        expected, _ = tiers.outcome(program, "off", start, answers, **options)
        result, moves = tiers.outcome(program, switch, start, answers, **options)
        assert moves
        assert result == expected
        return result

    return run


@pytest.mark.parametrize("source", sorted(CASES), ids=lambda case: case.stem)
def test_a_recorded_case_ends_alike(source, tmp_path):
    case = json.loads(source.with_suffix(".json").read_text(encoding="utf-8"))
    events = [Event(**event) for event in case.get("events", [])]
    sbuild.build(source, tmp_path / "case.sb3")
    program = compile_project(load_project(tmp_path / "case.sb3"))
    options = {"turbo": "--no-turbo" not in case.get("args", []), "skip_unknown": True}
    off, *others = (
        tiers.outcome(program, switch, lambda m: play(m, 3, events), case.get("input", "").splitlines(), **options)[0]
        for switch in ("off", "forced", "by itself")
    )
    assert others == [off, off]


@pytest.mark.parametrize("first", range(0, 24, 8))
def test_random_programs_end_alike(first, tmp_path):
    moves = Counter()
    assert [tiers.compare_seed(seed, tmp_path, moves) for seed in range(first, first + 8)] == [None] * 8
    assert moves["forced"]
    assert moves["eager"]
    assert moves["by itself"]


def test_every_pair_of_awkward_values_gives_the_same(same_in_both):
    texts = [*TEXTS, *NUMBERS, "ΟΣΑ", "οσ", "ος", "i̇", "K", " Infinity", " infinity", "\0", "1 2", "1 \t", "-", "."]
    made = ["(/ 0 0)", "(/ 1 0)", "(/ -1 0)", "(* 0 -1)", "(/ 1 3)", "(= 1 1)", "(= 1 2)", '(* "1e20" 37)', "(+ 0 7)"]
    pairs = ["+", "-", "*", "/", "mod", "<", ">", "=", "join", "letter", "contains", "random", "and", "or"]
    ones = ["(length a)", "(round a)", "(index-of v a)", "(has v a)", "(item v a)", "(not a)", "(/ 1 (round a))"]
    ones += ["(mod a 2)", "(mod a 1)", "(/ 1 (mod a 4))", "(/ a 8)"]
    ones += [f'(math "{name}" a)' for name in ("abs", "floor", "ceiling", "sqrt", "sin", "cos", "10 ^", "ln", "e ^")]
    source = f"""(list v) (list log) (var a) (var b) (var i) (var j)
        (script (flag) {" ".join(f"(add v {value})" for value in made)} (try))
        (define (try) :warp (for-each i (size-of v) (set a (item v i))
          (for-each j (size-of v) (set b (item v j)) {" ".join(f"(add log ({name} a b))" for name in pairs)}
            (add log (= (letter 1 a) (letter 2 b))) (add log (= (letter 2 a) (join b ""))))
          {" ".join(f"(add log {one})" for one in ones)}))"""
    log = same_in_both(source, "forced", texts)["lists"]["Stage"]["log"]
    assert len(log) > len(texts) ** 2 * len(pairs)


def test_random_numbers_and_their_texts_give_the_same(same_in_both):
    dice = random.Random(1)
    lines = ["".join(dice.choices("0123456789" * 3 + ".-+e x", k=dice.randint(1, 21))) for _ in range(1500)]
    lines += [str(dice.uniform(-800, 800)) for _ in range(500)] + [str(angle) for angle in range(-720, 721, 3)]
    results = ["(+ a 0)", "(join (round a) b)", "(mod a b)", "(mod (round a) 97)", '(math "sin" a)', '(math "cos" a)']
    results += ['(/ 1 (math "sin" a))', '(math "ln" a)', '(math "log" a)', '(math "e ^" a)', "(mod a 2)"]
    results += ['(join (+ a 0) "")', '(join (/ (round a) 1000) "")', '(join (/ (round (* a 100)) "1e7") "")']
    source = f"""(list v) (list log) (var a) (var b) (var i) (script (flag) (try))
        (define (try) :warp (for-each i (size-of v) (set b a) (set a (item v i))
          {" ".join(f"(add log {result})" for result in results)}))"""
    assert len(same_in_both(source, "forced", lines)["lists"]["Stage"]["log"]) == len(lines) * len(results)


@pytest.mark.parametrize("warp", ["", ":warp"])
def test_recursion_can_be_far_deeper_than_the_native_stack(same_in_both, warp):
    source = f"""(var sum 0) (script (flag) (down 90000 "") (down 3 ""))
        (define (down n text) {warp} (if (> n 0) (down (- n 1) (join "é" n)) (change sum (length text))))"""
    assert same_in_both(source)["peak"] > 4_000_000


def test_a_last_turn_after_stop_all_has_the_same_peak(same_in_both):
    source = """(script (flag) (stop "all")) (script (flag) (down 300))
        (define (down n) :warp (if (> n 0) (down (- n 1))))"""
    same_in_both(source, "forced")


def test_texts_outlive_collection(same_in_both):
    source = """(list kept) (var i 0) (var left "") (var right "") (var found 0) (script (flag) (churn))
        (define (churn) :warp (repeat 60000 (change i 1)
          (set left (join (letter 1 i) left)) (set right (join right (mod i 7)))
          (if (= (mod i 300) 0) (add kept (join "n" (mod i 9000))) (set left (letter 5 left)) (add kept right))
          (if (= (mod i 700) 0) (delete kept 1))
          (change found (index-of kept (join "N" (mod i 9000))))))"""
    assert len(same_in_both(source)["variables"]["Stage"]["right"]) == 60000


@pytest.mark.parametrize("unlimited", [False, True])
def test_lists_fill_up_alike(same_in_both, unlimited):
    source = """(list a) (script (flag) (fill))
        (define (fill) :warp (repeat 200005 (add a (size-of a))) (insert a 1 "x") (insert a "last" "y") (delete a 1))"""
    assert same_in_both(source, "forced", unlimited_lists=unlimited)["limits"] == ([] if unlimited else ["list items"])


@pytest.mark.parametrize(
    "growth",
    [
        "(define (grow) :warp (change i 1) (grow))",
        "(define (grow) :warp (forever (add a 1)))",
        '(define (grow) (forever (change i 1) (add a (join "word" i))))',
        '(define (grow) :warp (set i "ab") (repeat 600000) (forever (set i (join i i))))',
    ],
)
def test_the_memory_limit_is_met_alike(same_in_both, growth):
    source = f"(list a) (var i 0) (script (flag) (grow)) {growth}"
    assert (
        same_in_both(source, "forced", memory=MemoryLimit(3 * 10**6), unlimited_lists=True)["ended"] == "out of memory"
    )


def test_a_run_that_is_cut_off_keeps_its_data_and_its_depth(same_in_both):
    source = """(var i 0) (script (flag) (down 300))
        (define (down n) :warp (if (> n 0) (down (- n 1))) (forever (change i 1)))"""
    assert same_in_both(source, seconds=2)["ended"] == "timeout"


@pytest.mark.parametrize("warp", ["", ":warp"])
def test_questions_and_speech_between_computing(same_in_both, warp):
    source = f"""(var sum 0) (sprite Cat (script (flag) (main))
        (define (main) {warp} (ask "n") (repeat 30 (ask sum) (repeat (answer) (change sum (length (answer)))) (say sum))
          (say-for sum 0.1) (repeat 30000 (change sum (of "sum" "_stage_")) (set sum (mod sum 1001)))))"""
    assert len(same_in_both(source, answers=["9000"] * 31)["said"]) == 31


@pytest.mark.parametrize(
    "other",
    [
        "(forever (wait 0.2) (add log i))",
        "(repeat 20 (wait 0.1) (next-costume))",
        '(wait 0.3) (clone "Cat") (wait 0.3) (stop "all")',
        "(say-for 1 0.5) (repeat 9000 (set i (+ i 0.5)))",
        "(wait-until (> (timer) 0.5)) (add log i)",
        '(forever (if (key-down "a") (set i 0)))',
    ],
)
def test_other_scripts_see_and_change_the_data_in_time(same_in_both, other):
    source = f"""(var i 0) (list log) (sprite Dog (script (flag) {other}))
        (sprite Cat (var own 0) (script (flag) (repeat 300000 (change i 1) (change own 2)))
          (script (when-cloned) (add log own)))"""
    same_in_both(source, seconds=3)


@pytest.mark.parametrize("warp", ["", ":warp"])
def test_a_script_that_polls_finds_the_lists_up_to_date(same_in_both, warp):
    source = f"""(var done 0) (list a) (list log) (script (flag) (wait-until (= done 1)) (add log (size-of a)))
        (script (flag) (fill) (set done 1) (repeat 9 (add a 1)))
        (define (fill) {warp} (repeat 150000 (add a (mod (size-of a) 3))))"""
    assert same_in_both(source)["lists"]["Stage"]["log"] == ["150001"]


def test_what_is_sensed_is_asked_again_once_it_may_have_changed(same_in_both):
    source = """(var sum 0) (sprite Dog (script (flag) (repeat 9 (wait 0.05) (change-x 1))))
        (sprite Cat (script (flag) (repeat 9 (repeat 9000 (change sum (+ (timer) (of "x position" "Dog")))))))"""
    same_in_both(source)


def test_setting_nan_again_is_no_change_in_either_tier(same_in_both):
    source = "(var a 0) (var big 1e308) (script (flag) (forever (set a (* 0 (* big 9)))))"
    assert same_in_both(source, "forced", seconds=1)["busy steps"] < 1000


def test_a_whole_list_gives_the_same_text(same_in_both):
    edits = [
        '(add v "a")',
        '(add v "é")',
        "(add v (+ 0 7))",
        "(delete v 3)",
        '(add v "")',
        "(add v (= 1 1))",
        "(clear v)",
    ]
    source = (
        f"""(list v) (list log) (script (flag) (repeat 2 {" ".join(f"{e} (add log (join v 1))" for e in edits)}))"""
    )
    assert same_in_both(source, "forced")["lists"]["Stage"]["log"][:4] == ["a1", "aé1", "a é 71", "aé1"]


def test_an_idle_loop_is_skipped_alike_beside_a_wait_that_draws(same_in_both):
    same_in_both("(script (flag) (wait (random 0.1 0.2))) (script (flag) (forever))", "forced", seconds=1)


def test_data_read_between_frames_is_up_to_date(compiled):
    def seen(native_after):
        machine, values = Machine(compiled(COUNT), native_after=native_after), []
        machine.green_flag()
        machine.run(lambda: values.append(machine.read_variable(Slot(0, 0))) is None)
        return values, machine.tier.moves > 0

    assert seen(0) == (seen(math.inf)[0], True)


def test_compiling_is_untimed_and_kept_for_later_runs(compiled):
    program, scripts, untimed = compiled(COUNT), [], []
    for _ in range(2):
        machine = Machine(program)
        machine.tier.untimed = lambda: nullcontext(untimed.append(len(program.native_scripts)))
        play(machine, 60)
        scripts += program.native_scripts.values()
    assert untimed == [0, 1]
    assert scripts[0] is scripts[1]


def test_the_module_has_no_text_of_the_project_and_one_import(compiled):
    program = compiled('(var secret 0) (script (flag) (repeat 200000 (set secret (join "hidden" (random 1 9)))))')
    play(Machine(program), 60)
    (script,) = program.native_scripts.values()
    assert not any(word in script.text() for word in ("secret", "hidden"))
    assert [each.name for each in script.compiled.imports] == ["python"]


def test_a_trap_is_an_error_of_one_line_and_leaves_the_data_readable(compiled, monkeypatch):
    text = NativeScript.text
    monkeypatch.setattr(
        NativeScript, "text", lambda self: text(self).replace("(loop $pass", "(loop $pass (unreachable)")
    )
    machine = Machine(compiled(COUNT))
    with pytest.raises(RuntimeError, match=r"\Awasm trap.*\Z"):
        play(machine, 60)
    assert 0 < int(machine.read_variable(Slot(0, 0))) < 200000


def test_wasmtime_is_loaded_only_for_a_long_run_and_may_be_missing(build_project):
    program = f"""
import sys
from pathlib import Path
from scratch_judge_gui.engine import Machine, Slot, compile_project, play
from scratch_judge_gui.project import load_project
program = compile_project(load_project(Path({str(build_project(COUNT))!r})))
play(Machine(program), 0.2)
print("wasmtime" in sys.modules)
sys.modules["wasmtime"] = None
machine = Machine(program)
play(machine, 60)
print(machine.read_variable(Slot(0, 0)), machine.tier.warnings[0].code)
"""
    printed = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout
    assert printed.split() == ["False", "200000", "engine.no_native_tier"]
