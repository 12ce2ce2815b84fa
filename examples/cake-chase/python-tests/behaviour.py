"""The same five tests as ../tests/behaviour.toml, in Python."""

from scratch_judge_gui.testing import ABORT, Test, equal, game, ok, on

CAT = ["Cat", "Sprite1"]
SCORE = ["score", "points"]


@Test("The green flag sets up the game", Test.ASYNCH(2, 3))
def set_up():
    game.green_flag()

    @on.after(1)
    def look():
        equal(game.sprite(CAT).x, -180, "The cat's x")
        equal(game.sprite(CAT).y, 0, "The cat's y")
        equal(game.variable(SCORE), 0, "The score")


@Test("The arrow keys move the cat", Test.ASYNCH(5, 3))
def arrows():
    cat = game.sprite(CAT)

    def try_key(key, how_far):
        before = how_far()
        game.key_down(key)

        @on.after(0.5)
        def look():
            game.key_up(key)
            ok(how_far() > before, f"The {key} must move the cat that way")

    game.green_flag()
    on.after(1)(lambda: try_key("right arrow", lambda: cat.x))
    on.after(2)(lambda: try_key("left arrow", lambda: -cat.x))
    on.after(3)(lambda: try_key("down arrow", lambda: -cat.y))


@Test("Nothing happens to a cat that sits still", Test.ASYNCH(5, 0))
def sit_still():
    game.green_flag()

    @on.after(0.5)
    def watch_the_score():
        on.changed(SCORE)(lambda: ABORT("The score changed by itself"))

    @on.said
    def spoke(sprite, text):
        if "game over" in text.lower():
            ABORT("The game ended by itself")


@Test("The cake scores one point", Test.ASYNCH(12, 2))
def cake():
    game.green_flag()

    @on.after(0.5)
    def walk():
        before = game.variable(SCORE)
        game.key_down("right arrow")

        @on.when(lambda: game.variable(SCORE) != before)
        def scored():
            game.key_up("right arrow")

            @on.after(1)
            def look():
                equal(game.variable(SCORE) - before, 1, "Points for the cake")
                ok(not game.sprite("Cake").visible, "The cake must be gone")


@Test("The dog ends the game", Test.ASYNCH(35, 1))
def dog():
    game.green_flag()
    on.after(0.5)(lambda: game.key_down("up arrow"))
    on.when(lambda: game.sprite(CAT).y >= 100)(lambda: game.key_up("up arrow"))

    @on.touch(CAT, "Dog")
    def caught():
        on.after(1)(lambda: ABORT('The dog got the cat, but nobody said "Game over"'))

    @on.said
    def spoke(sprite, text):
        if "game over" in text.lower():
            ok(game.sprite(CAT).touching("Dog"), "The game must end at the dog")
