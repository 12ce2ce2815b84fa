"""A user's script that relies on everything in the first release's docs/python-api.md. Run it in `examples`.

It has no `__main__` guard, because that page says that none is needed.
"""

import asyncio
import contextlib
import io
import logging
import shutil
import tempfile
import zipfile
from pathlib import Path

from scratch_judge_gui import JudgeError, Result, Run, __version__, judge
from scratch_judge_gui.judging import Options, Plan, Point, RunError, Status

HERE = Path(__file__).resolve().parent
PRIMES, RIGHT, WRONG, SLOW = "primes/tests", "primes/right.sb3", "primes/wrong.sb3", "primes/slow.sb3"
AN_HOUR = 3_600_000


@contextlib.contextmanager
def raises(kind, words=""):
    try:
        yield
    except kind as error:
        assert words in str(error), error
    else:
        raise AssertionError(f"{kind.__name__} was not raised")


def statuses(results):
    return " ".join(result.status for result in results)


def defaults_events_and_results():
    run = judge(projectFile=WRONG, testFolder=PRIMES, time=None)
    each, first, ends, errors, late = [], [], [], [], []
    assert isinstance(run, Run)
    assert run.on("point", each.append).once("point", first.append).on("error", errors.append) is run
    run.on("end", ends.append)
    results = run.wait()
    assert statuses(results) == "AC AC WA WA AC AC"
    assert list(run) == list(results) == sorted(each, key=lambda result: result.id)
    assert (len(first), errors, [list(end) for end in ends]) == (1, [], [list(results)])
    run.on("point", late.append)
    assert late == each
    run.cancel()
    assert not run.cancelled
    assert round(run.score, 2) == 66.67
    assert list(run.warnings) == []

    options = run.options
    assert isinstance(options, Options)
    assert (Path(options.project_file).name, Path(options.test_folder).name) == ("wrong.sb3", "tests")
    assert (options.file_name_format, options.threads_limit) == ("#{n}", 0)
    assert (options.trace_full_memory, options.debug, options.format) == (True, False, False)

    point = run.points[2]
    assert isinstance(point, Point) and len(run.points) == 6
    assert (point.id, point.name, point.input_file.name, point.output_file.name) == (3, "3", "3.in", "3.out")
    assert list(point.read_input()) == ["4", "5", "8", "1", "13"]

    plan = run.plan
    assert isinstance(plan, Plan)
    assert (plan.input_into, plan.input_name, plan.output_from, plan.output_name) == ("ask", None, "say", None)
    assert plan.describe() == "The input's lines answer the project's questions. The output is what the project says."

    right, wrong = results[0], results[2]
    assert isinstance(wrong, Result) and isinstance(wrong.status, Status)
    assert {"AC", "WA", "TLE", "MLE", "RE"} <= set(Status)
    assert (wrong.id, wrong.name, wrong.status, wrong.line) == (3, "3", "WA", 3)
    assert wrong.details == 'Wrong Answer in line 3: expected "1 is not prime", got "1 is prime"'
    assert (wrong.output[wrong.line - 1], point.read_expected()[wrong.line - 1]) == ("1 is prime", "1 is not prime")
    assert list(wrong.answer) == list(wrong.output) and wrong.output_cut is False
    assert wrong.usedTime == wrong.used_time >= 0 and wrong.usedMemory == wrong.used_memory > 0
    assert 0 < right.steps < results[5].steps
    assert list(right.output) == list(run.points[0].read_expected())
    assert [right.line, right.answer, right.error, right.suggestion, right.log, right.picture] == [None] * 6
    assert wrong.to_json().keys() >= {"id", "name", "status", "details", "usedTime", "usedMemory", "line", "answer"}
    assert wrong.to_json()["details"] == wrong.details


def every_spelling_of_the_options(folder):
    tests = folder / "named.zip"
    with zipfile.ZipFile(tests, "w") as archive:
        for number in (1, 2, 3):
            archive.writestr(f"P-{number}.in", "1\n7\n")
            archive.writestr(f"P-{number}.out", "7 is prime\n")
    alike = {"time": 5000, "mem": 4096, "turbo": False, "format": True}
    first = {"project_file": Path(RIGHT), "test_folder": tests, "file_name_format": "P-#{n}", "test_points": 2}
    first |= {"trace_full_memory": False, "threads_limit": 1, **alike}
    second = {"projectFile": RIGHT, "testFolder": str(tests), "fileNameFormat": "P-#{n}"}
    second |= {"traceFullMemory": False, "threadsLimit": 1, **alike}
    runs = [judge(Options(**first)), judge(second | {"testpoints": 2, "time": 20}, time=5000)]
    for run in runs:
        assert [(result.name, result.status) for result in run.wait()] == [("P-1", "AC"), ("P-2", "AC")]
        options = run.options
        assert (options.test_points, options.time, options.mem, options.threads_limit) == (2, 5000, 4096, 1)
        assert (options.turbo, options.trace_full_memory, options.format) == (False, False, True)

    with contextlib.redirect_stderr(io.StringIO()) as said:
        assert statuses(judge(Options(**first), testPoints=1, threads_limit=-1, debug=True).wait()) == "AC"
    assert said.getvalue()
    with raises(TypeError):
        Options(**second)
    with raises(JudgeError, "absent.sb3"):
        judge(project_file="absent.sb3", test_folder=PRIMES)


def limits():
    assert statuses(judge(project_file=SLOW, test_folder=PRIMES, time=100, test_points=5))[-3:] == "TLE"
    greedy = judge(project_file="class/hand-ins/pupil-09.sb3", test_folder=PRIMES, mem=1024, threads_limit=1)
    assert statuses(greedy) == "AC AC AC AC MLE MLE"


def waiting_and_cancelling():
    run, ends = judge(project_file=SLOW, test_folder=PRIMES, time=AN_HOUR, threads_limit=1), []
    run.on("end", ends.append)
    assert next(result for result in run if result.id == 4).status == "AC"
    with raises(TimeoutError):
        run.wait(timeout=0.01)
    run.cancel()
    assert statuses(run.wait()) == statuses(ends[0]) == "AC AC AC AC"
    assert run.cancelled


async def awaiting():
    assert statuses(await judge(project_file=RIGHT, test_folder=PRIMES, test_points=1)) == "AC"
    run = judge(project_file=SLOW, test_folder=PRIMES, time=AN_HOUR, threads_limit=1)
    with raises(TimeoutError):
        await asyncio.wait_for(run, 0.01)
    run.wait()
    assert run.cancelled


def near_misses_and_warnings(folder):
    for name, text in {"1.in": "1\n7", "1.out": "7 IS PRIME", "problem.toml": "secret = [2]"}.items():
        (folder / name).write_text(text, encoding="utf-8")
    run = judge(project_file=RIGHT, test_folder=folder)
    (result,) = run.wait()
    assert (result.suggestion.kind, dict(result.suggestion.changes)) == ("case", {"check.ignore_case": True})
    assert result.suggestion.describe() == (
        "Nearly right: capital and small letters differ. "
        "It would be accepted with [check] ignore_case = true in problem.toml."
    )
    assert list(run.warnings) == ["In problem.toml, secret names point 2, but there is no such point."]


def errors_logs_and_pictures(folder):
    (folder / "behaviour.py").write_text(
        "from scratch_judge_gui.testing import Test\nTest('Divides', Test.ANY, lambda: 1 / 0)\n", encoding="utf-8"
    )
    logged, events = io.StringIO(), []
    logging.basicConfig(stream=logged)
    run = judge(project_file=RIGHT, test_folder=folder)
    run.on("point", events.append).on("error", events.append).on("point", lambda result: {}["a listener's slip"])
    (result,) = run.wait()
    assert events == [result, result.error] and result.status == "RE"
    assert isinstance(result.error, RunError) and isinstance(result.error, Exception)
    assert result.error.name == "ZeroDivisionError" and "division by zero" in result.error.message
    assert "a listener's slip" in logged.getvalue()

    drawn = judge(project_file="polygon/square-corners.sb3", test_folder="polygon/tests", test_points=2).wait()
    assert statuses(drawn) == "AC WA" and drawn[1].picture.startswith(b"\x89PNG")
    assert (0, "action", "Green flag") in [(entry.seconds, entry.kind, entry.message) for entry in drawn[1].log]


def behaviour_tests(folder):
    """Each of these tests has the verdict that it should get at the start of its name."""
    shutil.copy(HERE / "files" / "behaviour.py", folder)
    results = judge(project_file=HERE / "files" / "toy.sb3", test_folder=folder).wait()
    assert len(results) == 15, len(results)
    for result in results:
        assert result.name.startswith(f"{result.status}:"), (result.name, result.details)
    totals = (folder / "totals.txt").read_text(encoding="utf-8")
    assert totals == "(2, 15, 10, 5)", totals


assert __version__[0].isdecimal()
defaults_events_and_results()
limits()
waiting_and_cancelling()
asyncio.run(awaiting())
for part in (behaviour_tests, every_spelling_of_the_options, near_misses_and_warnings, errors_logs_and_pictures):
    with tempfile.TemporaryDirectory() as name:
        part(Path(name))
print("The API is as documented.")
