"""Uses every name in the first release's docs/behaviour-tests.md on toy.sb3.

A test's name begins with the verdict that it should get.
"""

from pathlib import Path

from scratch_judge_gui.testing import (
    ABORT,
    FINISH,
    FOUND,
    NOT_FOUND,
    REQUIRE,
    Test,
    comment,
    deepEqual,
    equal,
    game,
    notDeepEqual,
    notEqual,
    notSimilarTo,
    notStrictEqual,
    ok,
    on,
    similarTo,
    strictEqual,
)

seen = []
on.start(lambda: seen.append("start"))


@on.finish
def finished(totals):
    counts = (totals.modules, totals.tests, totals.passes, totals.failures)
    Path(__file__).with_name("totals.txt").write_text(repr(counts), encoding="utf-8")


first = Test.module(
    "api/first",
    setup=lambda test: seen.append(f"setup {test.state}"),
    teardown=lambda test: seen.append("teardown"),
    url="first.html",
    data={"level": 1},
)


@Test("AC: assertions", Test.EXPECT(9))
def assertions():
    comment("This only logs.")
    assert ok(True, "with a message")
    equal("Cat", "cat")
    notEqual(5, "6")
    strictEqual(5, 5.0)
    notStrictEqual(5, "5")
    deepEqual({"a": [1]}, {"a": [1]})
    notDeepEqual([1], ["1"])
    similarTo({"a": "1", "b": 2}, {"a": 1, "b": FOUND, "c": NOT_FOUND})
    notSimilarTo({"a": 1}, {"a": NOT_FOUND})


def modules(settings):
    for earlier in ("AC: assertions", "^", "*", "@"):
        REQUIRE(earlier)
    test = Test.current()
    deepEqual([test.name, test.state, settings], ["AC: modules", "pending", 7])
    ok(test.module is first)
    deepEqual([first.path, first.url, first.data], ["api/first", "first.html", {"level": 1}])
    deepEqual(seen, ["start", "setup pending", "teardown", "setup pending"])


Test("AC: modules", Test.ANY, modules, 7)
Test.module("api/second")


@Test("AC: readings")
def readings():
    REQUIRE("@^")
    REQUIRE("@api/first")
    deepEqual([first.passes, first.failures, first.passed], [2, 0, True])
    cat = game.sprite(["Sprite1", " cat "])
    deepEqual([cat.name, cat.x, cat.y, cat.direction, cat.size], ["Cat", -100, 20, 90, 100])
    deepEqual([cat.costume, cat.costume_number, cat.visible, cat.saying, cat.clones], ["box", 1, True, "", 0])
    deepEqual([cat.variable("lives"), list(cat.list("bag"))], [9, ["key"]])
    deepEqual([cat.touching("Dog"), cat.touching("edge"), cat.touching("mouse")], [False] * 3)
    deepEqual([game.seconds, game.backdrop, game.variable("score"), list(game.list("names"))], [0, "sky", 0, ["a", 2]])


@Test("AC: keys and touches", Test.ASYNCH(gameSeconds=5, numResults=2))
def keys():
    game.green_flag()
    game.key_down("right arrow")

    @on.touch("Cat", "Dog")
    def met():
        game.key_up("right arrow")
        ok(game.sprite("Cat").x > -100)
        game.press("space")

    on.changed("score")(lambda new, old: deepEqual([new, old], [1, 0]))


@Test("AC: the mouse", Test.ASYNCH(5, 2))
def mouse():
    game.green_flag()
    game.click("Cat")
    on.when(lambda: game.variable("score") == 10)(lambda: ok(game.sprite("Cat").touching("mouse")))
    on.after(1)(lambda: (game.mouse_to(-100, 20), game.mouse_down()))
    on.after(2)(game.mouse_up)
    on.after(3)(game.click)
    on.after(4)(lambda: equal(game.variable("score"), 30))


@Test("AC: questions and messages", Test.ASYNCH(5, 4))
def questions():
    game.broadcast("quiz")

    @on.asked
    def asked(question):
        equal(question, "Name?")
        game.answer("Ada")

    on.said(lambda sprite, text: deepEqual([sprite, text], ["Dog", "Ada"]))
    on.broadcast("done")(lambda name: equal(name, "done"))
    on.stopped(lambda: equal(game.sprite("Dog").saying, "Ada"))


@Test("AC: frames and time", Test.ASYNCH(1))
def frames():
    times = []
    game.green_flag()
    game.key_down("right arrow")
    on.after(0.1)(game.stop)
    on.frame(lambda: times.append(game.seconds))
    on.timeout(lambda: deepEqual([len(times), game.sprite("Cat").x < -50], [30, True]))


@Test("AC: an appended unit", Test.ASYNCH(5, 1))
def appended():
    on.after(0.1)(lambda: Test("more", Test.APPEND("^"), lambda: ok(True)))


@Test("AC: FINISH", Test.ASYNCH())
def finish():
    on.after(0.1)(lambda: FINISH("Enough"))
    on.after(0.2)(lambda: ok(False))


Test("AC: never", Test.ASYNCH(0.1, 0), game.green_flag, turbo=True)
Test("WA: ABORT", Test.ANY, lambda: ABORT("No"))
Test("WA: REQUIRE", Test.ANY, lambda: REQUIRE("^"))
Test("WA: a failed assertion", Test.ANY, lambda: equal(1, 2))
Test("WA: too few results", Test.EXPECT(2), lambda: ok(True))
Test("TLE: a missing result", Test.ASYNCH(0.1, 1), game.green_flag)
