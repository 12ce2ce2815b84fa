import json
import zipfile

import pytest

from scratch_judge_gui.engine import (
    Feed,
    Machine,
    MemoryLimit,
    OutOfMemory,
    ScratchLimit,
    Slot,
    UnknownBlock,
    compile_project,
    play,
    snapshot,
    survey,
)
from scratch_judge_gui.project import load_project

MEGABYTE = 1024 * 1024
DICE = "(list rolls) (script (flag) (repeat 20 (add rolls (random 1 1000))))"


def test_a_run_depends_on_its_seed_alone(run):
    assert run(DICE) == run(DICE)
    assert run(DICE) != run(DICE, seed=7)


def test_machines_that_share_a_program_share_nothing_else(build_project):
    program = compile_project(load_project(build_project(f"(var n 1) (script (flag) (change n 1)) {DICE}")))
    first, second = Machine(program), Machine(program)
    assert snapshot(first, play(first, 1), []) == snapshot(second, play(second, 1), [])
    assert second.read_variable(Slot(0, 0)) == "2"


def test_each_block_is_one_step(machine_for):
    machine = machine_for("(var n) (script (flag) (repeat 10 (if (> n 4) (set n 0)) (change n 1)))")
    play(machine, 1)
    assert machine.steps == 11 + 10 * (3 + 1) + 1


def test_idle_rounds_are_skipped_yet_charged(machine_for):
    machine = machine_for('(var n) (script (flag) (forever (if (key-down "a") (change n 1)) (set n 0)))')
    rounds = []
    machine.keyboard.held = type("Counting", (set,), {"__bool__": lambda self: bool(rounds.append(1))})()
    play(machine, 1)
    assert len(rounds) < 5 * machine.frames
    assert machine.steps > 24_000 * machine.frames


def test_a_change_by_a_later_script_is_seen_in_the_same_frame(run):
    state = run("""
        (var a 0) (var b 0)
        (script (flag) (wait-until (= b 1)) (say "seen") (stop "all"))
        (script (flag) (forever (if (= a 1) (set b 1))))
        (script (flag) (repeat 5) (set a 1))
    """)
    assert [speech["frame"] for speech in state["said"]] == [1]


def test_blocks_nested_near_the_limit_run(run):
    sum_of_ones = "(+ 1 " * 900 + "0" + ")" * 900
    nested = "(if-else (= 1 2) (then) (else " * 900 + '(say "deep") (stop "this script")' + "))" * 900
    state = run(f'(script (flag) (say {sum_of_ones}) {nested} (say "after"))')
    assert [speech["text"] for speech in state["said"]] == ["900", "deep"]


def test_a_long_chain_of_custom_blocks_runs(run):
    chain = " ".join(f"(define (f{n}) (f{n + 1}))" for n in range(2000))
    assert run(f'{chain} (define (f2000) (wait 0) (say "end")) (script (flag) (f0))')["said"][0]["text"] == "end"


@pytest.mark.parametrize(
    "source",
    [
        '(var s "x") (script (flag) (repeat 28 (set s (join s s))))',
        "(define (f) :warp (f)) (script (flag) (f))",
        f"(define (f) {'(if (= 1 1) ' * 6} (f) {')' * 6}) (script (flag) (f))",
        '(list l) (var n) (script (flag) (forever (change n 1) (add l (join "some text of a fair length" n))))',
        '(list l) (var s "x") (script (flag) (repeat 18 (set s (join s s))) (repeat 9000 (add l s)) (say l))',
    ],
    ids=["text", "recursion", "recursion that never yields", "list", "list as text"],
)
def test_growth_without_end_meets_the_memory_limit(machine_for, source):
    machine = machine_for(source, memory=MemoryLimit(2 * MEGABYTE))
    with pytest.raises(OutOfMemory):
        play(machine, 600)
    assert machine.memory.peak > 2 * MEGABYTE


@pytest.mark.parametrize("count_saved", [True, False])
def test_input_is_charged_only_with_what_was_saved(machine_for, count_saved):
    machine = machine_for("(list input) (script (flag))", Feed(Slot(0, 0)), memory=MemoryLimit(MEGABYTE, count_saved))
    machine.write_list(Slot(0, 0), (f"line {n}" for n in range(1000)))
    play(machine, 1)
    machine.memory.measure()
    assert (machine.memory.peak > 20_000) == count_saved


@pytest.fixture
def with_unknown_block(build_project):
    path = build_project('(script (flag) (say "before") (show) (say "after"))')
    with zipfile.ZipFile(path) as archive:
        text = archive.read("project.json").decode().replace("looks_show", "turbo_boost")
    path.with_suffix(".json").write_text(json.dumps(json.loads(text)))
    return compile_project(load_project(path.with_suffix(".json")))


def test_an_unknown_block_stops_the_run_only_when_reached(with_unknown_block):
    said = []
    with pytest.raises(UnknownBlock, match="turbo_boost"):
        play(Machine(with_unknown_block, on_speech=said.append), 1)
    assert [speech.text for speech in said] == ["before"]


def test_an_unknown_block_can_be_skipped(with_unknown_block):
    said = []
    machine = Machine(with_unknown_block, on_speech=said.append, skip_unknown=True)
    play(machine, 1)
    assert [speech.text for speech in said] == ["before", "after"]
    assert list(machine.skipped) == ["turbo_boost"]


def test_the_survey_leaves_out_what_can_never_run(build_project):
    source = """
        (list a) (list b) (list c)
        (script (flag) (used)) (script (ask "loose")) (define (used) (add a (item b 1))) (define (unused) (add c 1))
    """
    found = survey(load_project(build_project(source)))
    assert "sensing_askandwait" not in found.opcodes
    assert (found.lists_used, found.lists_written) == ({Slot(0, 0), Slot(0, 1)}, {Slot(0, 0)})


SOLO = """(var n 0) (var frames) (list log)
    (define (down k) :warp (if (> k 0) (repeat 40 (change n 1)) (down (- k 1)) (change n k)))
    (define (work) :warp (repeat 30 (down 300)))
    (script (flag) (repeat 2 (work) (add log (timer))) (say n))"""


@pytest.mark.parametrize("seconds", [0.7, 60])
def test_a_script_that_is_alone_changes_frames_just_as_one_that_yields(machine_for, seconds):
    alone, yielding = machine_for(SOLO), machine_for(SOLO)
    ending = play(alone, seconds)
    yielding.green_flag()
    while (other_ending := yielding.step_frame()) is None and yielding.seconds < seconds:
        pass
    assert snapshot(alone, ending, []) == snapshot(yielding, other_ending, [])
    assert (alone.steps, alone.memory.peak) == (yielding.steps, yielding.memory.peak)
    assert alone.frames > 1


def test_input_that_looks_like_numbers_is_still_printed_as_typed(machine_for):
    source = (
        "(list input) (list output) (script (flag) (add output (item input 1)) (add output (item input 2)) (say input))"
    )
    for lines, spoken in ((["7", "8"], "78"), (["007", "-0"], "007 -0")):
        said = []
        machine = machine_for(source, Feed(Slot(0, 0)).knowing(lines), on_speech=said.append)
        machine.write_list(Slot(0, 0), lines)
        play(machine, 1)
        assert (machine.read_list(Slot(0, 1)), said[0].text) == (lines, spoken)


@pytest.mark.parametrize("grow", ["(add a 1)", '(insert a "last" 1)'])
@pytest.mark.parametrize(
    ("count", "unlimited", "kept", "reached"),
    [
        (200_000, False, 200_000, set()),
        (200_001, False, 200_000, {ScratchLimit.LIST_ITEMS}),
        (200_001, True, 200_001, set()),
    ],
)
def test_a_full_list_is_noted_unless_lists_are_unlimited(machine_for, grow, count, unlimited, kept, reached):
    machine = machine_for(f"(list a) (script (flag) (repeat {count} {grow}))", unlimited_lists=unlimited)
    play(machine, 60)
    assert (len(machine.stage.lists[0]), machine.limits_reached) == (kept, reached)


def test_an_unlimited_list_is_bounded_by_memory(machine_for):
    source = "(list a) (define (fill) :warp (forever (add a 1))) (script (flag) (fill))"
    machine = machine_for(source, unlimited_lists=True, memory=MemoryLimit(80_000))
    with pytest.raises(OutOfMemory):
        play(machine, 60)
    assert len(machine.stage.lists[0]) == 10_000


@pytest.mark.parametrize(("count", "reached"), [(300, set()), (301, {ScratchLimit.CLONES})])
def test_a_refused_clone_is_noted(machine_for, count, reached):
    machine = machine_for(f'(sprite Cat (script (flag) (repeat {count} (clone "_myself_"))))')
    play(machine, 60)
    assert machine.limits_reached == reached
