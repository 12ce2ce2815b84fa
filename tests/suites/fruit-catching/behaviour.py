"""For the fruit-catching game of se2p/whisker."""

from scratch_judge_gui.testing import ABORT, FINISH, Test, equal, game, ok, on

BOWL_STEP = 10


def steer(towards):
    """Keeps the bowl under the x that `towards` gives."""
    held = None

    @on.frame
    def choose_a_key():
        nonlocal held
        gap = towards() - game.sprite("Bowl").x
        key = None if abs(gap) < BOWL_STEP else "right arrow" if gap > 0 else "left arrow"
        if key != held:
            if held:
                game.key_up(held)
            if key:
                game.key_down(key)
            held = key


@Test("Starts with no score and 30 seconds", Test.ASYNCH(1, 2))
def start():
    game.green_flag()

    @on.after(0.2)
    def look():
        equal(game.variable("score"), 0, "The score")
        equal(game.variable("time"), 30, "The time")


@Test("The bowl follows both arrows", Test.ASYNCH(1, 2))
def arrows():
    bowl = game.sprite("Bowl")
    game.green_flag()
    game.key_down("left arrow")

    @on.after(0.3)
    def turn():
        leftmost = bowl.x
        ok(leftmost < 0, "The left arrow must move the bowl left")
        game.key_up("left arrow")
        game.key_down("right arrow")
        on.after(0.3)(lambda: ok(bowl.x > leftmost, "The right arrow must move the bowl right"))


@Test("A caught apple scores 5", Test.ASYNCH(3, 1))
def catch():
    game.green_flag()
    steer(lambda: game.sprite("Apple").x)
    on.after(0.2)(lambda: on.changed("score")(lambda new, old: equal(new - old, 5, "The first points")))


@Test("A missed apple ends the game", Test.ASYNCH(5, 2))
def miss():
    game.green_flag()
    steer(lambda: -200 if game.sprite("Apple").x > 0 else 200)
    on.said(lambda sprite, text: sprite == "Apple" and equal(text, "Game over!", "The apple's words"))
    on.stopped(lambda: ok(True, "The game has stopped"))


@Test("A good player gets 30 seconds", Test.ASYNCH(40, 1))
def whole_game():
    game.green_flag()
    steer(lambda: game.sprite("Apple").x)
    on.stopped(lambda: ABORT("The game stopped without the bowl's last word"))

    @on.said
    def spoke(sprite, text):
        if sprite == "Bowl":
            ok(29 <= game.seconds <= 33, f"The game must last 30 seconds, and lasted {game.seconds:.1f}")
            FINISH()
