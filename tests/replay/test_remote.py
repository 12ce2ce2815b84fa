"""The worker process, its messages and its client, without a window."""

from queue import SimpleQueue

import psutil
import pytest

from scratch_judge_gui import judge
from scratch_judge_gui.engine import Event
from scratch_judge_gui.replay import BlockName, FlagClick, TypedAnswer
from scratch_judge_gui.replay.remote import protocol as m
from scratch_judge_gui.replay.remote.client import RemoteReplay, with_command
from scratch_judge_gui.workers.codec import decode, encode

COUNTER = "(list output) (var n 0) (script (flag) (repeat 250 (change n 1) (add output n)))"


class Caller:
    def __init__(self, opening, **options):
        self.news = SimpleQueue()
        self.remote = RemoteReplay(opening, self.news.put, **options)

    def next(self, kind):
        while not isinstance(news := self.news.get(timeout=60), kind):
            assert not isinstance(news, m.Failure), news
        return news

    def ask(self, *commands):
        self.remote.command(*commands)
        while (moment := self.next(m.Moment)).serial != self.remote.serial:
            pass
        return moment


@pytest.fixture
def call():
    callers = []
    yield lambda opening, **options: callers.append(Caller(opening, **options)) or callers[-1]
    for caller in callers:
        caller.remote.close()


@pytest.fixture
def point(build_project, tmp_path):
    def judged(source, expected="1\n2\nx"):
        (tmp_path / "1.in").write_text("")
        (tmp_path / "1.out").write_text(expected)
        run = judge(project_file=build_project(source), test_folder=tmp_path)
        (result,) = run.wait()
        return m.OpenPoint.of(run.job, run.points[0], result)

    return judged


def test_messages_come_back_as_they_were(point):
    request = m.ReplayRequest(
        7,
        (m.Act(Event(0, mouse=(1.5, -2.0))), m.Act(TypedAnswer("é\ud800\n")), m.SetBreakpoints((BlockName(1, "{}"),))),
        m.ViewRequest(1.25, pages=(m.Page(m.ListName(0, 1), 2), m.Page(None, 0))),
    )
    for message in (request, point(COUNTER), m.ReplayPicture(1, 1, b"\n\0{\xff"), {BlockName(0, "a"): 3}):
        assert decode(encode(message)) == message
    error = decode(encode(point("(script (flag) (say (text_reverse)))"))).result.error
    assert error.name == "UnknownBlock"


def test_a_message_cannot_name_any_other_type():
    with pytest.raises(KeyError):
        decode([b'{"Popen": ["x"]}'])


def test_the_latest_jump_replaces_the_moves_that_wait_but_not_what_the_project_must_hear():
    key, step = m.Act(Event(0, key="a", down=False)), m.Step(m.StepUnit.BLOCK, 1)
    waiting = []
    for command in (step, key, m.StepOver(), *map(m.Seek, range(1000)), step, step):
        waiting = with_command(waiting, command)
    assert waiting == [key, m.Seek(999), m.Step(m.StepUnit.BLOCK, 2)]


def test_a_point_opens_at_its_fault_and_gives_rows_in_pages(call, point):
    caller = call(point(COUNTER))
    first = caller.next(m.Moment)
    assert (first.overview.fault.line, first.view.output_lines) == (3, 3)
    page = m.Page(m.ListName(0, 0), 1)
    caller.remote.request_view(m.ViewRequest(pages=(page,)))
    last = caller.ask(m.Seek(None))
    assert last.pages[page] == [str(n) for n in range(101, 201)]
    assert last.overview is None


def test_a_line_that_is_yet_to_be_written_can_be_gone_to(call, point):
    caller = call(point(COUNTER))
    assert caller.ask(m.GoToOutputLine(200)).view.output_lines == 200
    moment = caller.ask(m.GoToOutputLine(251))
    assert (moment.in_vain, moment.view.output_lines) == (m.GoToOutputLine(251), 200)


def test_free_play_makes_new_frames_only_at_its_end(call, build_project):
    caller = call(m.OpenPlay(build_project("(var n 0) (script (flag) (forever (change n 1) (wait 0)))")))
    assert caller.ask(m.Act(FlagClick()), m.Step(m.StepUnit.FRAME, 5)).frames == 5
    assert caller.ask(m.Seek(0), m.Step(m.StepUnit.FRAME, 3)).frames == 5
    assert caller.ask(m.Step(m.StepUnit.FRAME, 3)).frames == 6


def test_a_file_that_is_no_project_is_named(call, tmp_path):
    (tmp_path / "essay.sb3").write_text("Dear teacher")
    failure = call(m.OpenPlay(tmp_path / "essay.sb3")).next(m.Failure)
    assert failure.cause is m.Cause.BAD_FILE
    assert "essay.sb3" in failure.detail


def test_a_worker_that_hangs_is_ended(call, point):
    caller = call(point(COUNTER), patience=5)
    caller.next(m.Moment)
    worker = psutil.Process(caller.remote.pid)
    for process in (worker, *worker.children()):
        process.suspend()
    caller.remote.command(m.Seek(0))
    assert caller.next(m.Failure).cause is m.Cause.HUNG
    assert not worker.is_running()


def test_a_message_that_the_worker_cannot_use_is_reported(call):
    assert call(m.Seek(0)).next(m.Failure).cause is m.Cause.OWN_FAULT
