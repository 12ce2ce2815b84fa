"""The same four tests as ../tests/behaviour.toml, in Python."""

from scratch_judge_gui.testing import Test, game, ok, on
from scratch_judge_gui.testing.nocode import sameDrawing

SOLUTION = "../right.sb3"


def draw(sides):
    game.green_flag()
    game.answer(sides)
    on.timeout(lambda: sameDrawing(SOLUTION))


Test("Draws a square", Test.ASYNCH(20), draw, 4)
Test("Draws a hexagon", Test.ASYNCH(20), draw, 6)


@Test("Starts on a clean page", Test.ASYNCH(22))
def twice():
    draw(4)
    on.after(20)(game.green_flag)


@Test("The pencil hides when it is done", Test.ASYNCH(20))
def hides():
    game.green_flag()
    game.answer(4)
    on.timeout(lambda: ok(not game.sprite("Pencil", "Sprite1").visible, "The pencil must hide"))
