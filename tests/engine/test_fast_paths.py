"""What the compiler does for speed changes nothing."""

import math
from decimal import ROUND_HALF_UP, Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scratch_judge_gui.engine import Machine, compile_project, play, snapshot
from scratch_judge_gui.engine.compiler.operation import Operation
from scratch_judge_gui.engine.searching import Finder
from scratch_judge_gui.engine.values import equal
from scratch_judge_gui.project import load_project

# The compiler writes other code for each mix of kinds.
WHOLE = ["0", "-1", "1", "2", "4", "(* -1 0)"]
FLOATS = ["(/ 3 2)", "(/ 1 2)", "(/ 0 0)", "(/ 1 0)", "(/ -1 0)", '(* "1e20" 1000)', "(+ 1 1)"]
LETTERS = ['""', '" "', '"a"', '"A"', '(letter 1 "2")']
TEXTS = ['"1e1"', '"2.5"', '"nan"', '"Infinity"', '"infinity"', '"1e400"', '"true"', '"last"', '"Ab"', '"aB"']
BOOLEANS = ["(= 1 1)", "(= 1 2)"]
AWKWARD = [*WHOLE, *FLOATS, *LETTERS, *TEXTS, *BOOLEANS]
GROUPS = [WHOLE, FLOATS, LETTERS, TEXTS, [*WHOLE, '""'], [*BOOLEANS, "1"], AWKWARD]
BLOCKS = ["+", "-", "*", "/", "mod", "<", ">", "=", "join", "letter", "contains", "random"]


@pytest.fixture
def check(run, monkeypatch):
    """Runs a program that fills `log`, as compiled and with each block's plain function."""

    def run_both_ways(source):
        source = f"(list log) (var i) (var j) {source}"
        quick = run(source)["lists"]["Stage"]
        with monkeypatch.context() as patch:
            for form in ("inline", "guess"):
                patch.setattr(Operation, form, property(lambda operation: None))
            assert quick == run(source)["lists"]["Stage"]
        assert quick["log"]

    return run_both_ways


def lists_of_groups():
    names = [f"group{number}" for number in range(len(GROUPS))]
    fills = " ".join(f"(add {name} {value})" for name, group in zip(names, GROUPS, strict=True) for value in group)
    return names, " ".join(f"(list {name})" for name in names), fills


@pytest.mark.parametrize("block", BLOCKS)
def test_a_block_gives_the_same_whatever_the_compiler_knows_of_its_inputs(check, block):
    def logged(a, b):
        return f"(add log ({block} {a} {b})) (add log (/ 1 ({block} {a} {b})))"

    names, lists, fills = lists_of_groups()
    typed = [logged(a, b) for a in AWKWARD[::2] for b in AWKWARD[1::2]]
    held = [
        f"(for-each i (size-of {a}) (for-each j (size-of {b}) {logged(f'(item {a} i)', f'(item {b} j)')}))"
        for a in names
        for b in names
    ]
    one_of_each = [
        logged(*pair) for a in AWKWARD for pair in ((a, f"(item {names[-1]} i)"), (f"(item {names[-1]} i)", a))
    ]
    loop = f"(for-each i {len(AWKWARD)} {' '.join(one_of_each)})"
    check(f"{lists} (script (flag) {fills} {' '.join(typed + held)} {loop})")


@pytest.mark.parametrize("position", ["@", "(+ @ 1)", "(- @ 2)", "(- (size-of k) @)", "(size-of k)", '"last"', "2"])
@pytest.mark.parametrize("items", ["", "7", "7 8 9"])
def test_a_position_may_be_outside_its_list_or_text(check, position, items):
    names, lists, fills = lists_of_groups()
    refill = "(clear k) " + " ".join(f"(add k {item})" for item in items.split())
    uses = f"""{refill} (add log (item k #)) (add log (letter # "abc")) (add log (< (item k #) 8)) (pass (item k #))
        (if (= (item k (- (size-of k) 1)) 8) (add log "yes")) (until (not (= (item k #) 7)) (replace k # 6))
        (replace k # (random 1 9)) (replace k # 5) (delete k #) (insert k 1 (item k #)) (add log (join k ""))"""
    # Each has its own copy of the blocks, since a wrong guess stops the next ones.
    loops = [
        f"(repeat 1 {uses.replace('#', position.replace('@', f'(item {name} {index})'))})"
        for name, group in list(zip(names, GROUPS, strict=True))[: 4 if "@" in position else 1]
        for index in range(1, len(group) + 1)
    ]
    check(f"{lists} (list k) (define (pass a) (add log a)) (script (flag) {fills} {' '.join(loops)})")


def test_random_numbers_are_drawn_in_order_and_none_is_skipped(check):
    check("""(list k 1 2 3) (script (flag) (repeat 20
        (add log (and (= 1 2) (< (random 1 9) 5))) (add log (> (random 1 9) (random 1 9)))
        (replace k (random 0 4) (random 1 9)) (add log (+ (item k "random") (item k 9))) (add log (random 0 1.5))))""")


@pytest.mark.parametrize(
    "edit", ["add k j", "replace k 3 j", "delete k 1", "insert k 1 j", "clear k", 'delete k "all"']
)
def test_a_search_sees_each_edit(check, edit):
    check(f"""(list k {" ".join(map(str, range(10, 50)))}) (script (flag)
        (for-each j 3 (for-each i 50 (add log (index-of k i)) (add log (has k i))) ({edit}) (add k 7)))""")


SOUGHT = [
    0.0,
    -0.0,
    1.0,
    math.inf,
    -math.inf,
    math.nan,
    True,
    False,
    "",
    " ",
    "a",
    "A",
    "1",
    "01",
    "0",
    "TRUE",
    "false",
]
SOUGHT += ["NaN", "Infinity", "infinity", " Infinity", " infinity", "-Infinity", "1e400"]
VALUES = st.sampled_from(SOUGHT)


@given(st.lists(VALUES, max_size=6), VALUES)
def test_a_finder_gives_the_first_equal_item(items, wanted):
    finder = Finder(items)
    first = next((position for position, item in enumerate(items, 1) if equal(item, wanted)), 0)
    assert {finder.find(wanted, False) for _ in range(15)} == {first}


WATCHER = "(script (flag) (forever (if (< (length text) seen) (say 1)) (set seen (length text))))"


@pytest.mark.parametrize("warp", ["", ":warp"])
@pytest.mark.parametrize("beside", ["", WATCHER])
def test_a_text_that_grows_at_the_front_is_whole_when_anyone_looks(run, warp, beside):
    state = run(
        f"""(var text 0) (var i 0) (var seen 0) {beside}
        (define (grow) {warp} (forever (change i 1) (set text (join i text)) (if (= i 70000) (stop "this script"))))
        (script (flag) (grow) (repeat 2 (set text (join "{"x" * 1500}" text))) (stop "all"))""",
        seconds=60,
    )
    assert state["variables"]["Stage"]["text"] == "x" * 3000 + "".join(map(str, range(70000, -1, -1)))
    assert not state["said"]


class IdleProbes:
    def __getattr__(self, name):
        return lambda *arguments: None


def assert_same_with_probes(project):
    ends = []
    for probed in (False, True):
        machine = Machine(compile_project(project, probes=probed), probes=IdleProbes() if probed else None)
        ends.append((snapshot(machine, play(machine, 5), []), machine.steps))
    assert ends[0] == ends[1]


@pytest.mark.parametrize("body", ["(change n 1)", "(if (= (random 1 3) 1) (change n 1))", "(count 3)", "(set n 1)"])
@pytest.mark.parametrize("beside", ["", "(wait 0.1) (add log n)", "(glide-xy 0.1 50 50)", '(broadcast-wait "nap")'])
def test_scripts_that_only_wait_take_the_same_steps_as_in_the_debugger(build_project, body, beside):
    source = f"""(var n 0) (var i 0) (list log) (sprite Cat
        (define (count k) (change n 1) (if (> k 0) (count (- k 1))))
        (script (flag) (broadcast-wait "outer") (add log (timer)))
        (script (when-receive "outer") (broadcast-wait (join "in" "ner")))
        (script (when-receive "inner") (repeat 9000 {body}) (say-for n 0.04) (until (> (timer) 0.3) {body}))
        (script (when-receive "nap") (say-for "z" 0.05))
        (script (flag) {beside}))"""
    assert_same_with_probes(load_project(build_project(source)))


@pytest.mark.parametrize("first", [0, 1])
@pytest.mark.parametrize(
    "poll",
    [
        "(wait-until (= mark 2)) (add log n)",
        "(wait-until (> n 5000)) (add log n)",
        "(wait-until (= i 7)) (add log n)",
        "(wait 0.04) (wait-until (< (timer) 0.01)) (add log n)",
        '(forever (if (key-down "a") (set n 0)) (if (= mark 1) (add log n) (set mark 0) (say-for n 0.01)))',
        "(until (= mark 2) (if (= mark 1) (add log n)))",
    ],
)
def test_a_script_that_polls_sees_a_change_as_soon_as_in_the_debugger(build_project, poll, first):
    work = "(repeat 9000 (change n 1))"
    scripts = [poll, f"{work} (set mark 1) (repeat 2) (set mark 2) {work} (reset-timer) {work} (for-each i 9) {work}"]
    source = f"""(var n 0) (var i 0) (var mark 0) (list log)
        (sprite Cat (script (flag) {scripts[first]}) (script (flag) {scripts[1 - first]}))"""
    assert_same_with_probes(load_project(build_project(source)))


def test_warp_time_starts_anew_after_a_loop_beside_a_waiting_script(build_project):
    source = """(var n 0) (list log) (define (work times) :warp (repeat times (change n 1)))
        (script (flag) (broadcast-wait "go"))
        (script (when-receive "go")
          (repeat 9 (change n 1)) (work 1) (repeat 6000 (change n 1)) (work 300000) (add log (days-since-2000)))"""
    assert_same_with_probes(load_project(build_project(source)))


def test_a_sine_has_ten_decimals(run):
    state = run('(list log) (var i) (script (flag) (for-each i 5000 (add log (math "sin" (* i 0.25)))))')
    exact = (Decimal(math.sin(math.pi * (i * 0.25) / 180)) for i in range(1, 5001))
    rounded = [float(sine.quantize(Decimal("1e-10"), ROUND_HALF_UP)) for sine in exact]
    assert list(map(float, state["lists"]["Stage"]["log"])) == rounded
