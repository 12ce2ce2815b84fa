"""The numbered rules of test sessions."""

import pytest

from scratch_judge_gui import JudgeError, judge
from tests.testing.support import WALK, messages, notes, write_behaviour
from tools import sbuild

# One file serves most rules, as starting a worker is what takes the time.
RULES = """
def unit(body, to="^", label="unit"):
    Test(label, Test.APPEND(to), body)

def at(seconds, body, to="^"):
    on.after(seconds)(lambda: unit(body, to))

def session(name, mode, *units):
    "The first unit, and then one each second."
    def start():
        for second, body in enumerate(units[1:], 1):
            at(second, body)
        units[0]()
    Test(name, mode, start)

def note(*words): comment("#" + " ".join(map(str, words)))
def nothing(): pass
def good(): ok(True)
def bad(): ok(False, "bad")
def two(): good(); good()
def crash(): 1 / 0
def must(name, *checks): Test(name, lambda: [ok(check()) for check in checks])

order = []
on.start(lambda: order.append("start"))
on.finish(lambda totals: note("totals", *totals))

Test("first meets ^", lambda: (REQUIRE("^"), REQUIRE("*"), REQUIRE("@"), REQUIRE("@^"), order.append("first")))
order.append("loaded")
session("long", Test.ASYNCH(2), nothing, lambda: order.append("session"))
Test("order", lambda: note(*order))
Test("module of default", lambda: note(Test.current().module.path))
Test("any none", Test.ANY, nothing)
Test("any two", Test.ANY(), two)
Test("expect 2", Test.EXPECT(2), two)
Test("expect 0", Test.EXPECT(0), nothing)
Test("expect 1 of 2", Test.EXPECT(1), two)
Test("expect 3 of 2", Test.EXPECT(3), two)
Test("data", Test.ANY, note, 42)
Test("goes on", lambda: (bad(), good()))
Test("any ignores later", lambda: at(1, bad))
Test("comments", Test.EXPECT(1), lambda: (comment("a"), good(), comment("b")))
Test("default seconds", Test.ASYNCH(), nothing)
Test("only count", Test.ASYNCH(numResults=1), good)
session("final", Test.ASYNCH(5, 1), lambda: (at(1, good), at(1, bad)))
session("abort later", Test.ASYNCH(5), good, lambda: ABORT("no"), good)
session("crash later", Test.ASYNCH(5), good, crash)
session("require later", Test.ASYNCH(5), good, lambda: REQUIRE("unknown"))
session("bad first", Test.ASYNCH(5), bad)
session("bad later", Test.ASYNCH(5), nothing, bad)
session("reaches n", Test.ASYNCH(5, 2), nothing, good, good)
session("overshoots", Test.ASYNCH(5, 1), nothing, two)
session("short", Test.ASYNCH(2.5, 3), nothing, good, good)
session("on the dot", Test.ASYNCH(1, 1), nothing, good)
session("immediate", Test.ASYNCH(2), nothing, lambda: (note(1), unit(lambda: note(2)), note(3)))
Test("skips", Test.ASYNCH(2), lambda: (unit(bad), at(1, bad, "long"), at(1, bad, "later"), at(1, bad, "any two")))
Test("later", lambda: unit(bad))
Test("Case", Test.ASYNCH(2, 1), lambda: (at(0.5, bad, "case"), at(1, good, "Case")))
Test("case", nothing)
Test("signal ends unit", lambda: (FINISH("done"), bad()))

@Test("caught")
def caught():
    try:
        ABORT()
    except Exception:
        good()

Test("bare abort", ABORT)
session("finish passes", Test.ASYNCH(5), nothing, FINISH)
session("finish short", Test.ASYNCH(5, 2), good, FINISH)
session("finish failed", Test.ASYNCH(5), lambda: (bad(), FINISH()))
Test("after a failure", lambda: REQUIRE("^"))
Test("met", Test.EXPECT(0), lambda: REQUIRE("any two"))
Test("after a pass", lambda: REQUIRE("^"))
for what in ("goes on", "pending", "needs itself", "*", "@", "@Tes", "@Nowhere"):
    Test("needs itself" if what == "needs itself" else "needs " + what, Test.ANY, REQUIRE, what)
Test("pending", nothing)
Test("empty require", lambda: REQUIRE())
Test("module inside", lambda: Test.module("Inside"))
session("never", Test.ASYNCH(2, 0), nothing)
session("never broken", Test.ASYNCH(2, 0), nothing, good)
Test("dirties", Test.ASYNCH(1), lambda: (game.click("Cat"), at(0.5, lambda: equal(game.variable("score"), 1))))
Test("fresh", lambda: (equal(game.variable("score"), 0), equal(game.seconds, 0)))
on.after(0.5)(lambda: unit(lambda: comment("everywhere")))

must("T1", lambda: ok([0]) is True)
Test("T1 fails", lambda: note(ok("")))
must("T2", lambda: equal(5, "5"), lambda: notEqual(5, "6"))
must("T3", lambda: strictEqual(5, 5.0), lambda: notStrictEqual(5, "5"), lambda: notStrictEqual(1, True))
must("T4", lambda: deepEqual({"a": [1]}, {"a": [1]}), lambda: notDeepEqual([1], ["1"]),
     lambda: notDeepEqual([1, 2], [1]))
Test("T4 fails", lambda: deepEqual({"a": [1], "b": 0}, {"a": [2]}))
must("T5", lambda: similarTo({"a": {"b": "1", "c": 2}}, {"a": {"b": 1}}), lambda: notSimilarTo({}, {"a": 1}))
nan = float("nan")
must("T6", lambda: similarTo({"a": 0, "n": nan}, {"a": FOUND, "b": NOT_FOUND, "n": nan}),
     lambda: notSimilarTo({}, {"a": FOUND}), lambda: notSimilarTo({"a": 0}, {"a": NOT_FOUND}))
def ring(): items = [1]; items.append(items); return items
def nest(leaf):
    for _ in range(50): leaf = [leaf]
    return leaf
must("T7", lambda: deepEqual(ring(), ring()))
must("X5", lambda: equal("CAT", "cat"), lambda: equal("1e1", 10), lambda: notEqual("", 0),
     lambda: notDeepEqual(nest(1), nest(2)), lambda: "hasNative" not in globals())

def setup(test): test.module.data["units"] += 1; note("setup", test.state)
def teardown(test): note("teardown", test.state)
hooks = Test.module("Game/Hooks", setup, teardown, url="https://example.org/hooks", data={"units": 0})
session("hooked", Test.ASYNCH(0.4), lambda: at(0.2, nothing))
Test("shared", lambda: (REQUIRE("@"), note(hooks.url, Test.current().module.data["units"], hooks.passed)))
Test("previous module failed", lambda: REQUIRE("@^"))
Test("counts", lambda: note(hooks.passes, hooks.failures, hooks.passed))
Test.module("Setup counts", setup=lambda test: good(), teardown=lambda test: ABORT("late"))
Test("setup's result", Test.EXPECT(1), nothing)
Test.module("Setup aborts", setup=lambda test: ABORT("early"))
Test("setup's signal", lambda: note("body"))
"""


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    folder = write_behaviour(tmp_path_factory.mktemp("rules"), RULES)
    (folder / "game.sbs").write_text(WALK, encoding="utf-8")
    sbuild.build(folder / "game.sbs", folder / "game.sb3")
    return {result.name: result for result in judge(project_file=folder / "game.sb3", test_folder=folder)}


# The rules, the test, its status, and the game time of its verdict.
VERDICTS = """
M1_X3 | any none | AC | 0
M1 | any two | AC | 0
M2_D2 | expect 2 | AC | 0
M2 | expect 0 | AC | 0
M2_D2 | expect 1 of 2 | WA | 0
M2_D2 | expect 3 of 2 | WA | 0
M3_S8 | default seconds | AC | 60
M3 | only count | AC | 0
D3 | any ignores later | AC | 0
D4 | comments | AC | 0
D5 | final | AC | 1
S1 | abort later | WA | 1
S1_G2 | crash later | RE | 1
S1_G5 | require later | WA | 1
S2 | bad first | WA | 0
S2 | bad later | WA | 1
S3_S5 | reaches n | AC | 2
S4 | overshoots | WA | 1
S6_S7 | short | TLE | 2.5
S6 | on the dot | AC | 1
A2 | skips | AC | 2
A3 | later | AC | 0
A3 | Case | AC | 1
G1 | signal ends unit | AC | 0
G1 | caught | AC | 0
G2 | bare abort | WA | 0
G3 | finish passes | AC | 1
G3 | finish short | WA | 1
G3 | finish failed | WA | 0
G4_G5_Q3 | met | AC | 0
G4_G5 | needs goes on | WA | 0
G5 | needs pending | WA | 0
G5 | needs itself | WA | 0
G6_G7 | first meets ^ | AC | 0
G6 | after a pass | AC | 0
G6 | after a failure | WA | 0
G7 | needs * | WA | 0
G7 | needs @ | WA | 0
G7 | shared | AC | 0
G7 | previous module failed | WA | 0
G8 | needs @Tes | WA | 0
G8 | needs @Nowhere | AC | 0
O5_O6 | setup's result | AC | 0
O5 | setup's signal | WA | 0
T1 | T1 | AC | 0
T2 | T2 | AC | 0
T3 | T3 | AC | 0
T4 | T4 | AC | 0
T5 | T5 | AC | 0
T6 | T6 | AC | 0
T7 | T7 | AC | 0
E7 | empty require | RE | 0
E8 | module inside | WA | 0
X1 | never | AC | 2
X1 | never broken | WA | 1
X4 | dirties | AC | 1
X4 | fresh | AC | 0
X5 | X5 | AC | 0
"""
ROWS = [line.split(" | ") for line in VERDICTS.strip().splitlines()]


@pytest.mark.parametrize(("name", "status", "seconds"), [pytest.param(*row[1:], id="_".join(row[:2])) for row in ROWS])
def test_verdict(results, name, status, seconds):
    assert (results[name].status, results[name].log[-1].seconds) == (status, float(seconds)), results[name].log


def test_Q1_Q2_Q4_tests_wait_for_the_file_the_start_event_and_each_other(results):
    assert notes(results["order"]) == ["loaded start first session"]


def test_M4_Q4_the_finish_event_counts_tests_but_not_appended_units(results):
    passes = sum(result.status == "AC" for result in results.values())
    assert "unit" not in results
    assert notes(results["setup's signal"]) == [f"totals 4 {len(results)} {passes} {len(results) - passes}"]


def test_Q5_a_body_receives_its_data(results):
    assert notes(results["data"]) == ["42"]


def test_Q5_a_test_defined_after_the_last_starts_the_queue_again(mark):
    first, late = mark("""
        Test("first", lambda: None)

        @on.finish
        def more(totals):
            if totals.tests == 1:
                Test("late", lambda: ok(False))
    """)
    assert (first.status, late.id, late.name, late.status) == ("AC", 2, "late", "WA")


def test_D1_assertions_after_a_failed_one_are_recorded(results):
    assert results["goes on"].details == "Wrong Answer: bad"
    assert [entry.kind for entry in results["goes on"].log] == ["comment", "fail", "pass", "comment"]


def test_D4_T8_comments_units_and_the_reason_are_logged(results):
    assert messages(results["comments"], "comment") == ['"comments" starts.', "a", "b", "Passed: It has 1 result."]


def test_A1_an_appended_unit_runs_at_once(results):
    assert notes(results["immediate"]) == ["1", "2", "3"]


def test_A4_labels_may_repeat(results):
    assert messages(results["reaches n"], "comment").count('"unit" starts.') == 3


def test_G2_the_message_is_logged(results):
    assert results["abort later"].log[-1].message == "Failed: no"


def test_O1_the_default_module(results):
    assert notes(results["module of default"]) == ["Tests"]


def test_O2_a_module_has_a_url_and_shared_data(results):
    assert notes(results["shared"])[1] == "https://example.org/hooks 4 True"


def test_O3_O4_setup_and_teardown_surround_every_unit(results):
    states = ["pending", "running", "running", "running", "running", "passed"]
    assert notes(results["hooked"]) == [f"{('setup', 'teardown')[n % 2]} {state}" for n, state in enumerate(states)]


def test_O6_teardown_follows_a_failure_and_its_signals_are_only_logged(results):
    assert notes(results["previous module failed"])[-1] == "teardown failed"
    assert results["setup's result"].log[-1].message.endswith("Abort: late")


def test_O7_a_module_counts_its_tests(results):
    assert notes(results["counts"])[1] == "2 1 False"


def test_T1_an_assertion_returns_whether_it_passed(results):
    assert (results["T1 fails"].status, notes(results["T1 fails"])) == ("WA", ["False"])


def test_T4_differences_are_logged(results):
    assert messages(results["T4 fails"], "comment")[1:3] == ["['b'] should not be there.", "['a'][0] is 1, not 2."]


def test_X4_a_handler_from_the_file_listens_in_every_session(results):
    assert all("everywhere" in messages(results[name], "comment") for name in ("long", "never", "dirties"))


@pytest.mark.parametrize(
    ("code", "words"),
    [
        pytest.param('Test("", print)', "needs a name", id="E1_name"),
        pytest.param('Test("a", Test.ANY)', "has no body", id="E1_body"),
        pytest.param('Test("a", "ANY", print)', "The mode must be", id="E1_mode"),
        pytest.param('Test("a", print); Test.module("M"); Test("a", print)', "two tests named", id="E2"),
        pytest.param("Test.EXPECT(-1)", "0 or more", id="E3_negative"),
        pytest.param('Test("a", Test.EXPECT, print)', "need an argument", id="E3_missing"),
        pytest.param('Test.ASYNCH("3")', "must be a number", id="E4"),
        pytest.param('Test.APPEND("a")', "no such test", id="E5"),
        pytest.param('Test.module("M"); Test.module("M")', "declared twice", id="E6"),
        pytest.param("Test.ASYNCH(0)", "above 0", id="X2_zero"),
        pytest.param('Test.ASYNCH(float("inf"))', "finite", id="X2_infinite"),
        pytest.param("Test.ASYNCH(True)", "must be a number", id="X2_boolean"),
        pytest.param("Test.ASYNCH(1, 1.5)", "whole number", id="X2_fraction"),
    ],
)
def test_a_bad_definition_stops_the_judging(mark, code, words):
    with pytest.raises(JudgeError, match=rf"behaviour\.py, line 2: .*{words}"):
        mark(code)
