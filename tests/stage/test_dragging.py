import pytest

from scratch_judge_gui.engine import Event

PIECES = """
(sprite Piece (script (when-clicked) (say "clicked")) (script (when-key "space") (change-x 7)))
(sprite Other :x 100 :y 50 (script (when-key "space") (say (touching "Piece"))))
"""


@pytest.fixture
def act(run):
    def act(*events, draggable=True):
        pieces = run(PIECES)
        piece = pieces.machine.originals[1]
        piece.draggable = draggable
        for frame in range(1, 30):
            pieces.machine.step_frame(lambda now=frame: [e.apply(pieces.machine) for e in events if e.frame == now])
        return (piece.x, piece.y), pieces.said, pieces.machine.layers.drawn.index(piece)

    return act


PRESS = Event(1, mouse=(5, 5), down=True)


def test_dragged_sprite_follows_in_front_and_is_not_clicked(act):
    assert act(PRESS, Event(2, mouse=(55, 25)), Event(3, mouse=(65, 25), down=False)) == ((60, 20), [], 1)


def test_sprite_that_is_not_draggable_stays(act):
    assert act(PRESS, Event(2, mouse=(55, 25), down=False), draggable=False) == ((0, 0), ["clicked"], 0)


def test_short_press_is_a_click_and_a_long_one_is_not(act):
    assert act(PRESS, Event(5, mouse=(7, 5), down=False)) == ((0, 0), ["clicked"], 0)
    assert act(PRESS, Event(20, mouse=(5, 5), down=False)) == ((0, 0), [], 1)


def test_held_sprite_neither_moves_by_itself_nor_is_touched(act):
    held = PRESS, Event(2, mouse=(105, 55)), Event(3, "space", down=True)
    assert act(*held)[:2] == ((100, 50), ["false"])
    assert act(*held, Event(4, mouse=(105, 55), down=False), Event(5, "space", down=True))[:2] == (
        (107, 50),
        ["false", "true"],
    )
