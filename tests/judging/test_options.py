import pytest

from scratch_judge_gui import JudgeError, judge
from scratch_judge_gui.judging import Options
from tests.judging.support import write_tests


def test_every_spelling_gives_the_same_options(moody, tmp_path):
    folder = write_tests(tmp_path / "t", "a", "b")
    options = Options(moody, folder, test_points=1, trace_full_memory=False, threads_limit=1)
    paths = {"projectFile": str(moody), "testFolder": str(folder)}
    runs = [
        judge(options),
        judge(paths | {"testpoints": 1, "traceFullMemory": False, "threadsLimit": 1, "fileNameFormat": "#{n}"}),
        judge(paths | {"testpoints": 2}, testPoints=1, trace_full_memory=False, threads_limit=1, time=None),
    ]
    assert [(run.options, len(run.wait())) for run in runs] == [(options, 1)] * 3


def test_the_default_memory_limit_depends_on_tracing():
    assert Options("p", "d").default_limits.memory == 25600
    assert Options("p", "d", trace_full_memory=False).default_limits.memory == 40960


@pytest.mark.parametrize(
    ("options", "words"),
    [
        *(({"time": bad}, "time limit") for bad in (-1, 0, float("nan"), float("inf"), 10**400, "1000", True)),
        *(({"mem": bad}, "memory limit") for bad in (-5, 0, [])),
        *(({"testpoints": bad}, "number of test points") for bad in (0, 1.5, "3")),
        ({"threadsLimit": -2}, "threads limit"),
        ({"turbo": "false"}, "turbo must be True or False"),
        ({"fileNameFormat": "test"}, "#{n}"),
        ({"project_file": 3}, "project file must be a path"),
        ({"test_folder": ""}, "test folder must be a path"),
        ({"memory": 1}, "Did you mean 'mem'?"),
        ({"testpoints": 1, "testPoints": 2}, "another spelling"),
        ({"project_file": "nowhere.sb3"}, "nowhere.sb3 does not exist"),
        ({"project_file": __file__}, "test_options.py"),
        ({"test_folder": "nowhere"}, "nowhere does not exist"),
        ({"test_folder": __file__}, "is a file"),
    ],
)
def test_bad_options_are_refused_with_the_cause(start, options, words):
    with pytest.raises(JudgeError) as refusal:
        start("a", **options)
    assert words in str(refusal.value)


def test_the_project_and_the_folder_are_required():
    with pytest.raises(JudgeError, match="projectFile"):
        judge()
    with pytest.raises(JudgeError, match="testFolder"):
        judge(projectFile="p.sb3")
    with pytest.raises(JudgeError, match="by name"):
        judge("p.sb3")


def test_a_file_in_another_encoding_is_named_before_anything_runs(moody, tmp_path):
    folder = write_tests(tmp_path / "t", "a", "b")
    (folder / "2.out").write_text("b", encoding="utf-16")
    with pytest.raises(JudgeError, match=r"2\.out is not UTF-8"):
        judge(project_file=moody, test_folder=folder)


def test_input_that_the_project_cannot_take_gives_a_warning(start, build_project):
    run = start("a", project_file=build_project('(sprite Cat (script (flag) (say "a")))'))
    assert run.wait()[0].status == "AC"
    assert ["neither asks" in warning for warning in run.warnings] == [True]


def test_an_empty_expected_output_gives_a_warning(start):
    run = start("a", ("b", ""))
    assert [result.status for result in run] == ["AC", "WA"]
    assert ["2.out is empty" in warning for warning in run.warnings] == [True]
