"""The debugger, reached and worked as a teacher does."""

from dataclasses import replace

import psutil
import pytest
from PySide6.QtCore import QPoint, Qt

from scratch_judge_gui import judge
from scratch_judge_gui.gui.debugger import can_debug, point_request
from scratch_judge_gui.gui.settings import Pairing
from scratch_judge_gui.project.labels import describe, find_block
from scratch_judge_gui.replay.remote.protocol import Seek, Step
from scratch_judge_gui.resources import EXAMPLES
from tests.pseudo import english_in
from tools import sbuild
from tools.screenshots import system_palette

Key, LEFT = Qt.Key, Qt.MouseButton.LeftButton
PLAIN, CONTROL = Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.ControlModifier

DOUBLER = """(var n 0) (var total 0) (sprite Owl
  (define (double k) (set total (* k 2)) (say total))
  (script (flag) (repeat 3 (ask "next") (double (answer)) (change n 1)) (set n 99)))"""
GAME = """(var presses 0) (var held 0) (var x 0) (var name "") (var clicks 0)
  (script (when-stage-clicked) (change clicks 1))
  (sprite Owl
    (script (when-key "space") (change presses 1))
    (script (when-key "a") (ask "Name?") (set name (answer)))
    (script (flag) (hide) (forever (set held (key-down "left arrow")) (set x (mouse-x)) (wait 0))))"""


class Debugger:
    def __init__(self, teacher):
        self.teacher, self.qtbot, self.window = teacher, teacher.qtbot, teacher.window.debugger
        self.session = self.window.session
        teacher.wait_until(lambda: self.window.page or self.window.waiting.progress.isHidden())
        assert self.session.is_open, self.window.waiting.advice.text()
        teacher.wait_until(self.window.isActiveWindow)
        self.page = self.window.page

    def settle(self):
        self.teacher.wait_until(lambda: self.session.is_settled and not self.window.player.playing)
        return self

    def press(self, key, modifier=PLAIN):
        self.qtbot.keyClick(self.window.focusWidget(), key, modifier)

    def go(self, key, modifier=CONTROL):
        self.press(key, modifier)
        return self.settle().lit()

    def lit_block(self):
        blocks = (find_block(sprite, self.page.code.scripts.current) for sprite in self.session.names.project.sprites)
        return next(filter(None, blocks), None)

    def lit(self):
        return (block := self.lit_block()) and describe(block)

    def variables(self):
        table = self.page.data.variables
        return dict(zip(self.teacher.column(table, 0), self.teacher.column(table, 1), strict=True))

    def wait_for(self, **values):
        self.teacher.wait_until(lambda: values.items() <= self.variables().items())


def click_row(qtbot, table, row, twice=False):
    place = table.visualRect(table.model().index(row, 0)).center()
    qtbot.mouseClick(table.viewport(), LEFT, pos=place)
    if twice:
        qtbot.mouseDClick(table.viewport(), LEFT, pos=place)


@pytest.fixture
def debug(teacher, exercise):
    def double_click_the_row(source, given="", expected="", time=60_000):
        teacher.page.limits.time.setValue(time)
        teacher.judge(exercise((given, expected), source=source))
        click_row(teacher.qtbot, teacher.page.table, 0, twice=True)
        return Debugger(teacher).settle()

    return double_click_the_row


@pytest.fixture(scope="module")
def doubler_request(tmp_path_factory):
    folder = tmp_path_factory.mktemp("doubler")
    for name, text in {"1.in": "1\n2\n3", "1.out": "2\n5\n6", "doubler.sbs": DOUBLER}.items():
        (folder / name).write_text(text, encoding="utf-8")
    sbuild.build(folder / "doubler.sbs", folder / "doubler.sb3")
    run = judge(project_file=folder / "doubler.sb3", test_folder=folder)
    return point_request(run.job, run.points[0], run.wait()[0])


@pytest.fixture
def doubler(teacher, doubler_request):
    """Stands at the second of three lines, which is wrong."""
    teacher.window.debug(doubler_request)
    return Debugger(teacher).settle()


@pytest.fixture
def game(teacher, build_project):
    teacher.window.open(build_project(GAME))
    teacher.click(teacher.page.play_button)
    debugger = Debugger(teacher)
    debugger.wait_for(held="false")
    return debugger


@pytest.mark.parametrize(
    ("script", "time", "verdict", "lit", "sentence"),
    [
        ('(say "a") (say "x") (show)', 1000, "WA", "say [x]", "Line 2 should be “b”, but it is “x”."),
        ('(say "a") (set n 77)', 1000, "WA", "set [n] to (77)", "Line 2 should be “b”, but the project ended"),
        ('(say "a") (say "b") (say "<b>c") (show)', 1000, "WA", "say [<b>c]", "Line 3, “<b>c”, is extra"),
        ('(say "a") (repeat 9 (show)) (until (= n -1) (change n 1))', 10, "TLE", "repeat until", "finish in time"),
        ('(say "a") (repeat 28 (set n (join n n)))', 1000, "MLE", "repeat (28)", "out of memory"),
        ('(say "a") (say (join "b" (text_reverse)))', 1000, "RE", "text_reverse", "text_reverse"),
    ],
    ids=["wrong line", "missing line", "extra line", "TLE", "MLE", "RE"],
)
def test_a_double_click_lights_the_block_at_fault(teacher, debug, script, time, verdict, lit, sentence):
    debugger = debug(f"(var n 0) (sprite Owl (script (flag) {script}))", expected="a\nb", time=time)
    assert teacher.verdicts()[0].startswith(verdict)
    assert debugger.lit().startswith(lit)
    scripts = debugger.page.code.scripts
    assert scripts.viewport().rect().intersects(scripts.block_rect(scripts.current).toRect())
    assert sentence in debugger.page.banner.sentence.text()
    assert debugger.window.controls.counts.isChecked() == (verdict in ("TLE", "MLE"))


def test_of_an_endless_run_the_beginning_is_shown_and_that_is_said(debug, monkeypatch):
    monkeypatch.setattr("scratch_judge_gui.replay.kinds.MOST_STEPS_SHOWN", 5000)
    debugger = debug('(var n 0) (script (flag) (say "a") (forever (change n 1)))', expected="a", time=100)
    assert "finish in time. Only the first 5,000 of its" in debugger.page.banner.sentence.text()


def test_enter_opens_the_marked_run_even_if_the_file_has_gone(teacher, exercise):
    pairing = exercise(("1\n2\n3", "2\n5\n6"), source=DOUBLER)
    teacher.judge(pairing)
    pairing.project.unlink()
    teacher.press(Key.Key_Return)
    assert Debugger(teacher).settle().variables() == {"n": "1", "total": "4"}


def test_the_panels_show_the_moment(teacher, doubler):
    page = doubler.page
    assert teacher.column(page.output, 1) == ["2", "5", "6"]
    assert teacher.column(page.output, 2) == ["2", "4", ""]
    assert page.input.rows.titles[1] == "Input: 2 of 3 lines used"
    assert [text.strip() for text in teacher.column(page.running, 0)][1:] == ["↳ double (k = 2)"]
    assert page.code.sprites.currentText() == "Owl"
    assert page.stage.image.width() == round(page.stage.stage_rect.width() * page.stage.devicePixelRatioF())


def test_it_speaks_the_teachers_language(pseudo_language, teacher, doubler):
    page = doubler.page
    shown = [page.banner.sentence.text(), page.banner.advice.text(), page.code.caption.text()]
    shown += teacher.column(page.running, 0)
    assert all(shown) and english_in(" ".join(shown), "Owl", "double") == []


def test_a_kind_with_no_replay_is_not_offered(doubler_request):
    result = doubler_request.opening.result
    assert can_debug(result) and not can_debug(replace(result, kind="by hand"))


def test_every_kind_of_step_by_keyboard(doubler):
    assert doubler.go(Key.Key_Left).startswith("set [total]")
    changed = doubler.page.data.variables.model().index(1, 1).data(Qt.ItemDataRole.AccessibleDescriptionRole)
    assert changed == "Changed by the last block"
    assert doubler.go(Key.Key_Up).startswith("change [n]")
    assert doubler.go(Key.Key_F8, PLAIN).startswith("say")
    while not doubler.go(Key.Key_Left).startswith("double"):
        pass
    assert doubler.go(Key.Key_Down).startswith("change [n]")
    assert doubler.go(Key.Key_End) == "set [n] to (99)"
    doubler.go(Key.Key_Home)
    assert doubler.session.view.position == 0
    assert doubler.go(Key.Key_Right, CONTROL | Qt.KeyboardModifier.ShiftModifier).startswith("ask")


def test_a_click_on_an_output_line_or_a_variable_goes_to_its_block(qtbot, doubler):
    click_row(qtbot, doubler.page.output, 2)
    assert doubler.settle().variables()["total"] == "6"
    click_row(qtbot, doubler.page.data.variables, 0, twice=True)
    assert doubler.settle().lit().startswith("change [n]")
    assert doubler.variables() == {"n": "2", "total": "4"}


def test_playing_stops_at_a_clicked_block_and_then_at_the_end(qtbot, doubler):
    scripts = doubler.page.code.scripts
    place = scripts.block_rect(scripts.current).topLeft().toPoint() + QPoint(10, 14)
    qtbot.mouseClick(scripts.viewport(), LEFT, pos=place)
    for _ in range(9):
        doubler.press(Key.Key_PageUp, CONTROL)
    assert doubler.page.transport.speed.currentText() == "As fast as possible"
    assert doubler.go(Key.Key_F5, PLAIN).startswith("say")
    assert doubler.variables()["total"] == "6"
    assert doubler.go(Key.Key_F5, PLAIN) == "set [n] to (99)"


def test_dragging_the_timeline_skips_the_stale_jumps(qtbot, debug):
    debugger = debug("(var n 0) (script (flag) (repeat 5000 (change n 1)) (say n))", expected="1")
    timeline, shown = debugger.page.transport.timeline, []
    debugger.session.changed.connect(lambda: shown.append(debugger.session.view.position))
    worker = psutil.Process(debugger.session.remote.pid)
    busy = [worker, *worker.children()]
    for process in busy:
        process.suspend()
    qtbot.mousePress(timeline, LEFT, pos=QPoint(900, 24))
    for x in range(900, 300, -3):
        qtbot.mouseMove(timeline, QPoint(x, 24))
    qtbot.mouseRelease(timeline, LEFT, pos=QPoint(303, 24))
    for process in busy:
        process.resume()
    debugger.settle()
    assert len(set(shown)) <= 2
    assert timeline.x_of(shown[-1]) == pytest.approx(303, abs=1)


def test_a_long_list_is_fetched_only_where_it_is_looked_at(teacher, debug):
    source = """(list big) (var n 0) (define (fill) :warp (repeat 200000 (change n 1) (add big n)))
        (script (flag) (fill) (say "x"))"""
    debugger = debug(source, expected="y")
    items = debugger.page.data.items
    assert items.model().rowCount() == 200_000
    items.verticalScrollBar().setValue(123_455)
    debugger.settle()
    assert items.model().index(123_455, 1).data() == "123456"
    assert len(debugger.session.view_request.pages) < 10
    click_row(teacher.qtbot, items, 123_455, twice=True)
    assert debugger.settle().variables()["n"] == "123456"


def test_a_clone_can_be_picked_to_see_its_own_variables(qtbot, debug):
    source = (
        """(sprite Owl (var own 0) (script (flag) (set own 1) (clone "_myself_") (set own 2) (wait 0) (say "x")))"""
    )
    debugger = debug(source, expected="y")
    sprites = debugger.page.code.sprites
    assert [sprites.itemText(row) for row in range(sprites.count())] == ["Stage", "Owl", "Owl, clone 1"]
    assert debugger.variables() == {"own": "2"}
    qtbot.keyClick(sprites, Key.Key_Down)
    assert debugger.settle().variables() == {"own": "1"}


def test_a_worker_that_dies_gives_a_message(teacher, doubler):
    worker = psutil.Process(doubler.session.remote.pid)
    for process in (*worker.children(), worker):
        process.kill()
    teacher.wait_until(doubler.window.waiting.isVisible)
    assert "stopped unexpectedly" in doubler.window.waiting.advice.text()
    assert not doubler.window.controls.step.isEnabled()


def test_recording_shows_progress_and_can_be_cancelled(teacher, exercise):
    teacher.page.limits.time.setValue(3000)
    teacher.judge(exercise(("", "a"), source="(var n 0) (script (flag) (say n) (forever (change n 1)))"))
    teacher.click(teacher.page.step_through_button)
    window = teacher.window.debugger
    teacher.wait_until(lambda: window.waiting.progress.value() > 0)
    worker = psutil.Process(window.session.remote.pid)
    teacher.click(window.waiting.button)
    assert teacher.window.debugger is None
    assert not worker.is_running()


def test_closing_the_main_window_leaves_no_worker(teacher, doubler):
    worker = psutil.Process(doubler.session.remote.pid)
    teacher.window.close()
    assert not worker.is_running()


def test_it_fits_a_small_screen_and_follows_the_theme(qapp, teacher, doubler):
    needed = doubler.window.minimumSizeHint()
    assert needed.width() <= 1092
    assert needed.height() <= 540
    before, table = qapp.palette(), doubler.page.output
    try:
        qapp.setPalette(system_palette(dark=True))
        teacher.wait_until(lambda: table.palette().base().color().lightness() < 128)
        assert table.grab().toImage().pixelColor(20, table.height() - 10).lightness() < 128
    finally:
        qapp.setPalette(before)


def test_a_held_key_is_let_go_when_the_stage_loses_the_keyboard(qtbot, game):
    game.press(Key.Key_Space)
    qtbot.keyPress(game.page.stage, Key.Key_Left)
    game.wait_for(presses="1", held="true")
    game.page.transport.timeline.setFocus()
    game.wait_for(held="false")
    assert game.window.player.playing


def test_the_mouse_reaches_the_project(qtbot, teacher, game):
    area = game.page.stage.stage_rect
    qtbot.mouseClick(game.page.stage, LEFT, pos=(area.center() + QPoint(round(area.width() / 4), 0)).toPoint())
    game.wait_for(clicks="1")
    teacher.wait_until(lambda: abs(float(game.variables()["x"]) - 120) <= 1)


def test_an_answer_is_typed_and_can_be_stepped_back_over(qtbot, teacher, game):
    game.press(Key.Key_A)
    teacher.wait_until(game.page.stage.answer.hasFocus)
    qtbot.keyClicks(game.page.stage.answer, "Ada L")
    game.press(Key.Key_Return)
    game.wait_for(name="Ada L", presses="0")
    assert game.page.stage.hasFocus()
    game.press(Key.Key_Escape)
    click_row(qtbot, game.settle().page.data.variables, 3, twice=True)
    assert game.settle().lit().startswith("set [name]")
    game.go(Key.Key_Left)
    assert game.variables()["name"] == "(empty)"


def test_a_crowd_of_clones_is_listed_in_full_once_it_is_paused(teacher, build_project):
    swarm = """(var born 0) (sprite Bee (script (flag) (repeat 200 (clone "_myself_")))
        (script (when-cloned) (change born 1) (forever (turn-right 1))))"""
    teacher.window.open(build_project(swarm))
    teacher.click(teacher.page.play_button)
    debugger = Debugger(teacher)
    teacher.wait_until(lambda: int(debugger.variables().get("born", 0)) > 50)
    debugger.window.player.pause()
    debugger.settle().go(Key.Key_End)
    clones = debugger.page.code.sprites.count() - 2
    assert clones - int(debugger.variables()["born"]) in (0, 1)


def test_a_failed_game_test_is_told_in_the_language_and_ends_the_same_at_every_speed(teacher, pseudo_language):
    teacher.window.open_and_run(Pairing(EXAMPLES / "cake-chase/endless-cake.sb3", EXAMPLES / "cake-chase/tests"))
    teacher.wait_for_the_end()
    teacher.window.commands.step_through.trigger()
    debugger = Debugger(teacher).settle()
    session, player = debugger.session, debugger.window.player
    fault, page = session.fault, debugger.page
    shown = " ".join([page.banner.sentence.text(), page.code.caption.text(), *teacher.column(page.log, 1)])
    own = "The cake scores one point", "change [score] by (1)", "score", "right arrow", "Cake", "Cat"
    assert english_in(shown, *own) == []
    assert (page.log.entries[-1].kind, teacher.column(page.places, 0)) == ("fail", ["Cake"])
    session.steer(Seek(None))
    end = debugger.settle().variables(), session.view.position
    for number, speed in enumerate(player.speeds):
        player.choose_speed(number)
        session.steer(Step(speed.unit, -min(100, max(1, int(speed.per_second / 2)))))
        debugger.settle()
        assert session.view.position < end[1]
        player.play()
        assert (debugger.settle().variables(), session.view.position, session.fault) == (*end, fault)
