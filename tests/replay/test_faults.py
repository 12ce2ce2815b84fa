import pytest

from scratch_judge_gui.project.labels import describe, find_block
from scratch_judge_gui.replay import FaultKind


def culprit(replay):
    name = replay.fault.block
    return describe(find_block(replay.program.project.sprites[name.sprite], name.id))


def test_a_wrong_line_is_followed_through_later_edits_to_the_block_that_wrote_it(debug):
    source = """(list output) (var n 0) (script (flag)
        (add output "x") (add output "old") (add output "c") (replace output 2 "culprit") (set n 1)
        (insert output 1 "a") (insert output 1 "y") (delete output 3) (delete output 1) (replace output 3 "c"))"""
    replay = debug(source, expected="a\nb\nc")
    assert (replay.fault.kind, replay.fault.line, replay.fault.got) == (FaultKind.WRONG_LINE, 2, "culprit")
    assert "culprit" in culprit(replay)
    assert replay.list_items(0, 0, 0, 9) == ["x", "culprit", "c"]
    assert [variable.text for variable in replay.view().variables] == ["0"]


def test_lines_are_counted_as_the_judge_counts_them(debug):
    replay = debug('(script (flag) (say " ") (say "a\\nb") (say "bad") (say "d"))', expected="a\nb\nc\nd")
    assert "bad" in culprit(replay)
    assert replay.output_lines(0, 9) == ["a", "b", "bad"]


def test_an_extra_line(debug):
    replay = debug('(script (flag) (say "a") (say-for "bye" 2) (show))', expected="a")
    assert replay.fault.kind is FaultKind.EXTRA_LINE
    assert "bye" in culprit(replay)


def test_a_missing_line_shows_the_last_block(debug):
    replay = debug('(var n) (script (flag) (say "a") (set n 77))', expected="a\nb")
    assert replay.fault.kind is FaultKind.MISSING_LINE
    assert "77" in culprit(replay)


@pytest.mark.parametrize(
    ("endless", "words"),
    [
        ("(until (= n -1) (change n 1))", "repeat until"),
        ("(spin)", "repeat until"),
        ("(forever (step))", "forever"),
        ("(forever (wait 1))", "forever"),
        ("(wait-until (= n -1))", "wait until"),
    ],
)
def test_too_slow_shows_the_busiest_loop_and_stops_at_the_marked_step(debug, endless, words, tmp_path):
    if "wait" not in endless:
        (tmp_path / "problem.toml").write_text("steps = 400_000")
    source = f"""(var n) (define (spin) :warp (until (< n 0) (change n 1))) (define (step) (change n 1))
        (script (flag) (repeat 50 (change n 1)) (say "go") {endless})"""
    replay = debug(source, expected="go", **{"time": 30} if "wait" in endless else {})
    assert replay.fault.kind is FaultKind.TIME
    assert culprit(replay).startswith(words)
    assert replay.overview().counts[replay.fault.block] == replay.fault.runs > 0


def test_a_run_that_was_killed_inside_its_first_frame_is_still_shown(debug):
    doubling = " ".join(f"(define (f{n}) (f{n + 1}) (f{n + 1}))" for n in range(40))
    replay = debug(f'(var n) {doubling} (define (f40) (change n 1)) (script (flag) (say "a") (f0))', time=30)
    assert replay.result.killed
    assert replay.length > 1000


def test_out_of_memory_shows_the_recursive_call(debug):
    source = '(var n) (define (down k) (repeat 3 (change n 1)) (down (+ k 1))) (script (flag) (say "a") (down 1))'
    replay = debug(source, mem=500, time=60_000)
    assert replay.fault.kind is FaultKind.MEMORY
    assert culprit(replay).startswith("down")
    view = replay.view()
    assert view.calls[0].arguments == (str(view.depth),)


def test_a_text_that_doubles_shows_its_loop(debug):
    replay = debug('(var s "x") (script (flag) (say "a") (repeat 28 (set s (join s s))))')
    assert (replay.fault.kind, culprit(replay)[:6]) == (FaultKind.MEMORY, "repeat")


def test_an_error_shows_the_unknown_reporter_itself(debug):
    replay = debug('(script (flag) (say "a") (say (join "b" (text_reverse))))')
    assert replay.fault.kind is FaultKind.ERROR
    assert find_block(replay.program.project.stage, replay.fault.block.id).opcode == "text_reverse"


def test_an_accepted_point_opens_at_its_start(debug):
    replay = debug('(script (flag) (say "a"))', expected="a")
    assert (replay.fault, replay.position) == (None, 0)
