import asyncio
import threading

import pytest

from tests.judging.support import LONG


def test_events_come_early_and_late_alike(start):
    run = start("a", "unknown", "b", threads_limit=1)
    early, late, first = [], [], []
    run.on("point", early.append).on("error", early.append).once("end", early.append)
    results = run.wait()
    run.on("point", late.append).on("error", late.append).on("end", late.append).once("point", first.append)

    assert early == [results[0], results[1], results[1].error, results[2], results]
    assert late == [*results, results[1].error, results]
    assert first == results[:1]
    assert isinstance(results[1].error, Exception)


def test_a_listener_that_raises_harms_nothing(start, caplog):
    seen = []
    run = start("a", "b").on("point", lambda _: 1 / 0).on("point", seen.append).on("end", lambda _: 1 / 0)
    assert len(run.wait()) == len(seen) == 2
    assert caplog.text.count("ZeroDivisionError") == 3


def test_a_listener_can_cancel_and_can_wait_at_the_end(start):
    run, ends = start("a", "spin", "b", time=LONG, threads_limit=1), []
    run.on("end", lambda _: ends.append(run.wait())).on("point", lambda _: run.cancel())
    assert [result.id for result in run.wait()] == [1]
    assert ends == [run.wait()]
    assert run.cancelled


def test_a_listener_that_waits_too_early_is_told_so(start, caplog):
    run = start("spin", time=300)
    assert run.on("point", lambda _: run.wait()).wait()[0].status == "TLE"
    assert "cannot wait" in caplog.text


def test_iteration_is_in_point_order_and_can_be_repeated(start):
    run = start("spin", "a", "b", time=300, threads_limit=2)
    assert [result.id for result in run] == [1, 2, 3]
    assert list(run) == run.wait()


def test_iteration_does_not_wait_for_later_points(start):
    run = start("a", "spin", time=LONG)
    results = iter(run)
    assert next(results).status == "AC"
    run.cancel()
    assert list(results) == []


def test_await(start):
    async def both():
        return await asyncio.gather(start("a"), start(("a", "b")))

    assert [[result.status for result in results] for results in asyncio.run(both())] == [["AC"], ["WA"]]


def test_cancelling_the_awaiting_task_cancels_the_run(start):
    run = start("spin", time=LONG)

    async def impatient():
        await asyncio.wait_for(run, 0.2)

    with pytest.raises(TimeoutError):
        asyncio.run(impatient())
    assert (run.wait(), run.cancelled) == ([], True)


def test_a_timeout_leaves_the_run_going(start):
    run = start("spin", time=LONG)
    with pytest.raises(TimeoutError):
        run.wait(0.05)
    assert not run.cancelled
    threading.Thread(target=run.cancel).start()
    assert run.wait() == []


def test_cancelling_a_finished_run_changes_nothing(start):
    run = start("a")
    results = run.wait()
    run.cancel()
    assert (run.wait(), run.cancelled) == (results, False)


def test_an_unknown_event_is_refused(start):
    run = start("a")
    run.wait()
    with pytest.raises(ValueError, match="point, error, end"):
        run.on("done", print)
