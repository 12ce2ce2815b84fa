import pytest

from scratch_judge_gui import judge
from scratch_judge_gui.messages import JudgeError
from scratch_judge_gui.problem import open_problem
from scratch_judge_gui.problem.settings.model import CheckSettings, Subtask
from tests.problem.support import ECHO, HYDRO, echo_files, with_config, write_folder

SIXTY_FOUR_MB = 64 * 1024


@pytest.fixture
def opened(tmp_path):
    def run(files):
        warnings = []
        return open_problem(write_folder(tmp_path / "sum", files), warn=warnings.append), " ".join(warnings)

    return run


def limits(problem):
    return [(point.time or problem.settings.time, point.memory or problem.settings.memory) for point in problem.points]


def test_hydro(opened):
    problem, warnings = opened(with_config("config.yaml"))
    assert limits(problem) == [(500, SIXTY_FOUR_MB), (500, SIXTY_FOUR_MB), (2000, 512)]
    assert problem.settings.subtasks == (Subtask((1, 2), 40, "sum"), Subtask((3,), 60, requires=(1,)))
    assert not warnings


def test_hydro_with_no_list_takes_subtasks_from_names(opened):
    files = echo_files("a1-{}.in", "a1-{}.out", [1, 2]) | echo_files("a2-{}.in", "a2-{}.out", [1])
    problem, _ = opened(files | {"config.yaml": "time: 1500"})
    assert (problem.settings.time, problem.settings.subtasks) == (1500, (Subtask((1, 2), 50), Subtask((3,), 50)))


def test_dmoj(opened):
    settings = opened(with_config("init.yml"))[0].settings
    assert settings.subtasks == (Subtask((1,), 40), Subtask((2, 3), 60))
    assert settings.check == CheckSettings(tolerance=0.01, ignore_spacing=True, ignore_empty_lines=True)


def test_themis(opened):
    problem, _ = opened(with_config("Settings.cfg"))
    assert limits(problem) == [(1500, SIXTY_FOUR_MB), (2000, SIXTY_FOUR_MB), (1500, SIXTY_FOUR_MB)]
    assert [subtask.score for subtask in problem.settings.subtasks] == [1, 3, 1]
    assert problem.settings.check.ignore_case


@pytest.mark.parametrize(
    ("name", "check"),
    [
        ("problem.xml", CheckSettings("tokens", tolerance=1e-4)),
        ("problem.yaml", CheckSettings("tokens", tolerance=1e-3, ignore_case=True)),
        ("task.yaml", CheckSettings(ignore_spacing=True)),
    ],
)
def test_polygon_kattis_and_cms(opened, name, check):
    settings = opened(with_config(name))[0].settings
    assert (settings.title, settings.time, settings.memory, settings.check) == ("Echo", 2000, SIXTY_FOUR_MB, check)


def test_cms_subtasks(opened):
    problem, _ = opened(with_config("task.yaml") | {"gen/GEN": "# ST: 30\n1 5\n\n#ST: 70\n2 5\n#COPY: big.txt\n"})
    assert problem.settings.subtasks == (Subtask((1,), 30), Subtask((2, 3), 70))


def test_problem_toml_wins_over_a_config_file(opened):
    problem, _ = opened(with_config("config.yaml") | {"problem.toml": "time = 300\nsubtask = []"})
    assert limits(problem) == [(300, SIXTY_FOUR_MB), (300, SIXTY_FOUR_MB), (300, 512)]
    assert problem.settings.subtasks == ()


def test_a_cases_own_limit_decides_its_verdict_and_the_score(build_project, tmp_path):
    folder = write_folder(tmp_path / "sum", with_config("config.yaml", HYDRO.replace("512k", "1k")))
    run = judge(project_file=build_project(ECHO), test_folder=folder)
    assert ([result.status for result in run.wait()], run.score) == (["AC", "AC", "MLE"], 40)


def test_code_in_a_config_file_is_never_run(opened, tmp_path):
    mark = tmp_path / "ran"
    _, warnings = opened(with_config("init.yml", f"points+: open({str(mark)!r}, 'w')\nchecker: mine.py"))
    assert "holds Python code" in warnings
    assert 'the checker "mine.py"' in warnings
    with pytest.raises(JudgeError, match=r"init\.yml, line 1"):
        opened(with_config("init.yml", f"points: !!python/object/apply:os.mkdir [{str(mark)!r}]"))
    assert not mark.exists()


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("config.yaml", "time: soon", '"time" must be a number'),
        ("config.yaml", "cases: [{input: ../a.in, output: a1.out}]", "missing from the problem"),
        ("config.yaml", "a: &a [*a]", "too large"),
        ("config.yaml", "[" * 100, "too large"),
        ("init.yml", "archive: gone.zip", "gone.zip is missing"),
        ("Settings.cfg", "<a", "cannot be read as XML"),
        ("problem.xml", '<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>', "DOCTYPE"),
    ],
)
def test_a_bad_config_file_is_named(opened, name, text, words):
    with pytest.raises(JudgeError, match=f"{name}.*{words}"):
        opened(with_config(name, text))
