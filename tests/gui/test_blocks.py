import pytest
from PySide6.QtCore import QCoreApplication, QEvent, QPoint, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QKeySequence, QPalette, QShortcut, QWheelEvent

from scratch_judge_gui.gui.blocks.view import ScriptView
from scratch_judge_gui.project import Block, Field, Script, Sprite, labels, load_project

PROGRAM = """
(var a) (list output)
(sprite Cat (script (flag) (repeat 3 (add output (+ a 1)) (say "hi")) (stop "all")))
"""


def sprite_with(*stacks):
    return Sprite("Cat", scripts=[Script(list(stack)) for stack in stacks])


def flag(block_id="hat"):
    return Block(block_id, "event_whenflagclicked")


def say(block_id, text="hi"):
    words = Block(f"{block_id}/text", "text", fields={"TEXT": Field(text)}, shadow=True)
    return Block(block_id, "looks_say", {"MESSAGE": [words]})


def long_sprite(length):
    return sprite_with([flag(), *(say(str(number)) for number in range(length))])


def picture(view):
    return view.viewport().grab().toImage()


def colour_at(view, point):
    image = picture(view)
    return image.pixelColor((point * image.devicePixelRatio()).toPoint())


def ground_of(view, block_id):
    rect = view.block_rect(block_id)
    # Between the block's own outline and that of its first slot.
    return colour_at(view, QPointF(rect.left() + 2, rect.center().y()))


def in_view(view, block_id):
    rect = view.block_rect(block_id)
    return QRectF(view.viewport().rect()).contains(QPointF(rect.left() + 4, rect.center().y()))


def click(qtbot, view, point):
    qtbot.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=point.toPoint())


@pytest.fixture
def view(qtbot):
    view = ScriptView()
    qtbot.addWidget(view)
    view.resize(500, 400)
    with qtbot.waitActive(view):
        view.show()
        view.activateWindow()
    view.setFocus()
    return view


@pytest.fixture
def ids(view, build_project):
    """Shows PROGRAM, and gives its blocks' ids by opcode."""
    sprite = load_project(build_project(PROGRAM)).sprites[1]
    view.set_sprite(sprite)
    return {block.opcode: block.id for block in sprite.scripts[0].walk()}


@pytest.fixture
def toggled(view):
    asked = []
    view.breakpointToggled.connect(asked.append)
    return asked


def test_blocks_lie_inside_and_below_each_other(view, ids):
    loop, add, plus = (view.block_rect(ids[name]) for name in ("control_repeat", "data_addtolist", "operator_add"))
    assert add.contains(plus) and plus.contains(view.block_rect(ids["data_variable"]))
    assert add.top() == loop.bottom() and add.left() > loop.left()
    assert view.block_rect(ids["control_stop"]).left() == loop.left()


def test_scripts_keep_their_order_and_loose_stacks_come_last_and_dimmed(view):
    scripts = [Script([say("loose")], y=-50), Script([flag("low")], y=90), Script([flag("high"), say("live")], y=10)]
    view.set_sprite(Sprite("Cat", scripts=scripts))
    assert sorted(["loose", "low", "high"], key=lambda name: view.block_rect(name).top()) == ["high", "low", "loose"]
    assert ground_of(view, "loose") != ground_of(view, "live")


def test_a_click_on_a_reporter_counts_for_its_stack_block(qtbot, view, ids, toggled):
    click(qtbot, view, view.block_rect(ids["data_variable"]).center())
    assert toggled == [ids["data_addtolist"]]


def test_a_c_blocks_arm_can_be_clicked_but_not_its_empty_mouth(qtbot, view, toggled):
    view.set_sprite(sprite_with([flag(), Block("loop", "control_forever")]))
    corner = view.block_rect("loop").bottomLeft()
    click(qtbot, view, corner + QPointF(70, 10))
    assert toggled == []
    click(qtbot, view, corner + QPointF(5, 10))
    assert toggled == ["loop"]


def test_a_click_in_the_gutter_counts_for_the_block_beside_it(qtbot, view, ids, toggled):
    view.zoom_in()
    click(qtbot, view, QPointF(10, view.block_rect(ids["looks_say"]).center().y()))
    assert toggled == [ids["looks_say"]]


@pytest.mark.parametrize("key", [Qt.Key.Key_Space, Qt.Key.Key_F9])
def test_breakpoints_by_keyboard(qtbot, view, ids, toggled, key):
    QShortcut(QKeySequence(key), view).activated.connect(lambda: toggled.append("the window's own shortcut"))
    view.set_current(ids["control_repeat"])
    unfocused = picture(view)
    for move in (Qt.Key.Key_Down, Qt.Key.Key_Down, Qt.Key.Key_Up):
        qtbot.keyClick(view, move)
    assert picture(view) != unfocused
    view.set_current(ids["control_repeat"])
    qtbot.keyClick(view, key)
    assert toggled == [ids["data_addtolist"]]
    view.set_breakpoints(set(toggled))
    assert view.accessibleDescription() == "add ((a) + (1)) to [output], with a breakpoint"


def test_each_mark_has_a_shape_of_its_own_in_the_gutter(view, ids):
    block_id = ids["looks_say"]

    def shape():
        y, image = round(view.block_rect(block_id).center().y()), picture(view)
        ground = image.pixel(1, 1)
        return tuple(image.pixel(x, y + down) != ground for x in range(40) for down in range(-10, 10))

    shapes = {shape()}
    for mark in (
        lambda: view.set_callers([block_id]),
        lambda: view.set_current(block_id),
        lambda: view.set_current(block_id, failed=True),
        lambda: view.set_breakpoints({block_id}),
    ):
        mark()
        shapes.add(shape())
    assert len(shapes) == 5


def test_counts_take_room_only_while_they_show(view, ids):
    plain, left = picture(view), view.block_rect(ids["looks_say"]).left()
    view.set_counts({ids["looks_say"]: 5_000_000_000})
    assert view.block_rect(ids["looks_say"]).left() > left
    view.set_counts(None)
    assert picture(view) == plain


def test_the_view_follows_the_current_block_only_when_it_must(view):
    view.set_sprite(long_sprite(10_000))
    view.set_current("9000")
    assert in_view(view, "9000") and ground_of(view, "9000") == ground_of(view, "9002")
    place = view.verticalScrollBar().value()
    for near in ("9001", "9003", "8999", "no such block", None):
        view.set_current(near)
        assert view.verticalScrollBar().value() == place
    assert view.current is None


def test_a_block_lit_before_the_view_is_shown_is_in_view(qtbot):
    view = ScriptView()
    qtbot.addWidget(view)
    view.set_current("300")
    view.set_sprite(long_sprite(400))
    view.resize(300, 120)
    view.show()
    assert view.current == "300" and in_view(view, "300")


def test_zooming_keeps_the_current_block_in_view(view):
    view.set_sprite(long_sprite(400))
    view.set_current("300")
    height = view.block_rect("300").height()
    for _ in range(30):
        view.zoom_in()
    assert in_view(view, "300") and view.block_rect("300").height() == pytest.approx(3 * height)
    view.reset_zoom()
    assert view.block_rect("300").height() == pytest.approx(height)
    view.zoom_out()
    assert view.block_rect("300").height() < height


@pytest.mark.parametrize("with_control", [True, False])
def test_the_wheel_zooms_only_with_control(view, with_control):
    view.set_sprite(long_sprite(40))
    keys = Qt.KeyboardModifier.ControlModifier if with_control else Qt.KeyboardModifier.NoModifier
    at, phase = QPointF(99, 99), Qt.ScrollPhase.NoScrollPhase
    turn = QWheelEvent(at, at, QPoint(), QPoint(0, -120), Qt.MouseButton.NoButton, keys, phase, False)
    QCoreApplication.sendEvent(view.viewport(), turn)
    assert (view.zoom < 1, view.verticalScrollBar().value() > 0) == (with_control, not with_control)


@pytest.mark.parametrize(("opcode", "slot"), [("control_if", "SUBSTACK"), ("operator_round", "NUM")])
def test_nesting_deeper_than_python_allows(view, opcode, slot):
    block = Block("deepest", opcode)
    for depth in range(2000):
        block = Block(str(depth), opcode, {slot: [block]})
    view.set_sprite(sprite_with([flag(), block]))
    view.set_current("deepest")
    assert in_view(view, "deepest") and ground_of(view, "deepest").saturation() > 100


def test_a_long_text_keeps_its_block_one_short_line(view):
    view.set_sprite(sprite_with([say("short"), say("long", "<b>line\n\ud800" * 9000)]))
    assert view.block_rect("long").height() == view.block_rect("short").height()
    assert view.block_rect("long").width() < 700


def test_every_opcode_is_drawn_readably_even_with_its_inputs_missing(view):
    def luminance(colour):
        return sum(weight * part**2.2 for weight, part in zip((0.213, 0.715, 0.072), colour.getRgbF(), strict=False))

    for opcode in [*labels.LABELS, "robot_dance"]:
        view.set_sprite(sprite_with([flag(), Block("it", opcode)]))
        ground = ground_of(view, "it")
        assert ground != colour_at(view, QPointF(400, 300)) and luminance(ground) > 0.25, opcode


def test_the_ground_follows_the_theme_and_the_blocks_do_not(qapp, view, ids):
    block, before = ground_of(view, ids["looks_say"]), qapp.palette()
    dark = QPalette(before)
    dark.setColor(QPalette.ColorRole.Base, QColor("#202020"))
    qapp.setPalette(dark)
    try:
        assert colour_at(view, QPointF(450, 350)).lightness() < 60
        assert ground_of(view, ids["looks_say"]) == block
    finally:
        qapp.setPalette(before)


def test_labels_follow_the_language(qapp, view, ids, pseudo_language):
    english = view.block_rect(ids["looks_say"])
    pseudo_language.gettext = lambda text: "({MESSAGE}) と言う" if text == "say ({MESSAGE})" else text
    qapp.sendEvent(view, QEvent(QEvent.Type.LanguageChange))
    assert view.block_rect(ids["looks_say"]) != english
    view.set_current(ids["looks_say"])
    assert view.accessibleDescription() == "[hi] と言う"


def test_every_block_of_a_real_game_can_be_lit(view, shared):
    for sprite in load_project(shared / "projects" / "whisker" / "fruit-catching.sb3").sprites:
        view.set_sprite(sprite)
        for block in (block for script in sprite.scripts for block in script.walk()):
            view.set_current(block.id)
            assert view.current == block.id and in_view(view, block.id)
