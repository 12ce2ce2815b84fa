"""An imported problem gives the score of its own judge, or says what differs."""

import pytest

from scratch_judge_gui.messages import JudgeError
from scratch_judge_gui.problem import Output, open_problem
from scratch_judge_gui.problem.scoring import score
from tests.problem.support import ECHO, echo_files, write_folder, write_zip


class Imported:
    def __init__(self, folder):
        self.warnings = []
        self.problem = open_problem(folder, warn=self.warnings.append)
        self.names = [point.name for point in self.problem.points]

    def score_failing(self, *names):
        assert set(names) <= set(self.names)
        points = self.problem.points
        credits = {point.id: point.name not in names for point in points}
        return score(self.problem.settings.subtasks, {point.id: 1 for point in points}, credits)

    def accepts(self, expected, got):
        output = Output(expected.split("\n"), self.problem.settings.check)
        output.add(got)
        return output.finish() is None


@pytest.fixture
def imported(tmp_path):
    return lambda files: Imported(write_folder(tmp_path / "p", files))


def pairs(*names, answer="out"):
    return echo_files("{}.in", "{}." + answer, names)


def dmoj(checker):
    return pairs("a") | {"init.yml": f"checker: {checker}\ntest_cases: [{{in: a.in, out: a.out}}]"}


def hydro(checker):
    return pairs(1) | {"config.yaml": f"checker_type: testlib\nchecker: {checker}"}


def kattis(config, *names, **groups):
    files = pairs(*(f"data/{name}" for name in names or ["secret/1"]), answer="ans") | {"problem.yaml": config}
    return files | {f"data/{name}": text for name, text in groups.items()}


@pytest.mark.parametrize(
    ("files", "expected", "right", "wrong"),
    [
        (dmoj("standard"), "1 2\n3", " 1   2\n\n3", "1\n2\n3"),
        (dmoj("{name: floats, args: {precision: 2}}"), "20000", "20150", "20250"),
        (dmoj("{name: floats, args: {precision: 2, error_mode: absolute}}"), "20000", "20000.01", "20150"),
        (dmoj("floatsabs"), "1000", "1000.0000005", "1000.0005"),
        (dmoj("floatsrel"), "0.001", "0.0010000005", "0.0010005"),
        (dmoj("sorted"), "1 2\n3\n3", "3\n1  2\n3", "3\n2 1\n3"),
        (dmoj("{name: sorted, args: {split_on: whitespace}}"), "1 2 2", "2\n2 1", "1 1 2"),
        (dmoj("unordered"), "b a", "a b", "a"),
        (pairs(1) | {"config.yaml": ""}, "1 2\n3", "1 2\n\n3", "1  2\n3"),
        (hydro("rcmp6"), "0.333333", "0.3333333333", "0.3334"),
        (hydro("{file: acmp}"), "1000", "1000.000001", "1000.0001"),
        (hydro("uncmp"), "1 2 3", "3 1 2", "3 1 2 2"),
        (hydro("lcmp"), "1 2", "1   2", "1\n2"),
        (kattis("validator_flags: float_absolute_tolerance 0.01"), "20000", "20000.01", "20150"),
        (kattis("validator_flags: float_relative_tolerance 0.01"), "0.1", "0.1005", "0.105"),
        (kattis("", **{"secret/test_group.yaml": "output_validator_args: [case_sensitive]"}), "a", "a", "A"),
        (kattis("", **{"testdata.yaml": "output_validator_flags: float_tolerance 1e-2"}), "1", "1.001", "1.1"),
    ],
)
def test_built_in_checkers(imported, files, expected, right, wrong):
    problem = imported(files)
    assert (problem.accepts(expected, right), problem.accepts(expected, wrong), problem.warnings) == (True, False, [])


def test_dmoj_guesses_batches_from_the_names_in_its_archive(imported, tmp_path):
    write_zip(tmp_path / "p" / "d.zip", pairs("d.1.1", "d.1.2", "d.2.1", "d.2.2"))
    problem = imported({"init.yml": "archive: d.zip"})
    assert (problem.score_failing("d.2.2"), problem.warnings) == (50, [])
    assert imported({"init.yml": "archive: d.zip\ntest_cases: {case_points: [1, 9]}"}).score_failing("d.2.2") == 10


def test_dmoj_judges_nothing_after_a_failed_case_of_no_points(imported):
    cases = ", ".join(f"{{in: {n}.in, out: {n}.out, points: {p}}}" for n, p in zip("abcd", (30, 0, 0, 70), strict=True))
    pretests = "pretest_test_cases: [{in: s.in, out: s.out}]"
    problem = imported(pairs(*"sabcd") | {"init.yml": f"test_cases: [{cases}]\n{pretests}"})
    assert [problem.score_failing(name) for name in "sabcd"] == [0, 70, 30, 30, 30]


def test_dmojs_linecount_gives_credit_for_each_line(scj, tmp_path):
    program = '(script (flag) (say " 1") (say "x") (say "3"))'
    credits = []
    for number, expected in enumerate(["1\n2\n3\n4", "1\nx", "1\n\nx\n3"]):
        folder = write_folder(tmp_path / str(number), dmoj("linecount") | {"a.out": expected})
        credits += [(result["status"], result["credit"]) for result in scj(program, folder).results]
    assert credits == [("WA", 0.5), ("WA", 0), ("AC", 1)]


@pytest.mark.parametrize(
    "config",
    [
        {"init.yml": "test_cases: [{out: a.out}]"},
        {"config.yaml": "subtasks: [{cases: [{input: /dev/null, output: a.out}]}]"},
        {"config.yaml": "cases: [{output: a.out}]"},
    ],
)
def test_a_case_may_have_no_input(scj, tmp_path, config):
    judged = scj('(script (flag) (say "hi"))', write_folder(tmp_path / "p", config | {"a.out": "hi"}))
    assert (judged.verdicts, judged.errors) == (["AC"], "")


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"init.yml": "generator: gen.cpp\ntest_cases: [{generator_args: [5]}]"}, "generator gen.cpp"),
        (
            {
                "problem.xml": '<problem><judging><testset name="tests"><test-count>3</test-count></testset>'
                "</judging></problem>",
                "tests/01": "1",
            },
            "Download the full package",
        ),
    ],
)
def test_tests_that_are_still_to_be_made_are_refused(imported, files, words):
    with pytest.raises(JudgeError, match=words):
        imported(files)


@pytest.mark.parametrize(
    ("config", "names", "failed", "expected"),
    [
        ("", ["1", "2", "3"], "3", 66),
        ("", ["P1000-1", "P1000-2"], "P1000-2", 0),
        ("subtasks: [{id: 1, score: 30}, {id: 2, score: 70}]", ["a1-1", "a1-2", "a2-1"], "a1-2", 70),
        ("cases: [{input: 1.in, output: 1.out, score: 10}, {input: 2.in, output: 2.out}]", "12", "1", 90),
        (
            "subtasks: [{score: 0, cases: [{input: 1.in, output: 1.out}]},"
            " {score: 60, cases: [{input: 2.in, output: 2.out}]}]",
            "12",
            "2",
            40,
        ),
    ],
)
def test_hydros_scores(imported, config, names, failed, expected):
    problem = imported(pairs(*names) | {"config.yaml": config})
    assert (problem.score_failing(failed), problem.warnings) == (expected, [])


def test_only_kattiss_samples_and_secrets_are_tests(scj, tmp_path):
    others = {"invalid_input/word.in": "x", "secret/1.files/more.in": "", "sample/1.out": "shown", "secret/1.desc": ""}
    files = kattis("problem_format_version: 2025-09", "sample/1", "secret/01", "secret/1", **others)
    judged = scj(ECHO, write_folder(tmp_path / "p", files))
    assert (judged.verdicts, judged.errors) == (["AC"] * 3, "")


KATTIS_TESTS = ("sample/s", "secret/g1/a", "secret/g1/b", "secret/g2/c", "secret/g2/d")


def test_kattiss_groups(imported):
    groups = {
        "secret/g1/test_group.yaml": "max_score: 20",
        "secret/g2/test_group.yaml": "{max_score: 80, score_aggregation: sum, require_pass: sample}",
    }
    problem = imported(kattis("{problem_format_version: 2025-09, type: scoring}", *KATTIS_TESTS, **groups))
    assert ([problem.score_failing(name) for name in "sac"], problem.warnings) == ([20, 80, 60], [])


def test_kattiss_legacy_groups(imported):
    groups = {
        "testdata.yaml": "{on_reject: continue, grader_flags: ignore_sample}",
        "secret/testdata.yaml": "grader_flags: first_error accept_if_any_accepted",
        "secret/g1/testdata.yaml": "{on_reject: break, accept_score: 20, grader_flags: min}",
        "secret/g2/testdata.yaml": "accept_score: 40",
    }
    problem = imported(kattis("type: scoring", *KATTIS_TESTS, **groups))
    assert ([problem.score_failing(name) for name in "sac"], problem.warnings) == ([100, 80, 60], [])


def test_polygons_points_and_groups(imported):
    xml = """<problem><judging><testset name="tests">
      <tests><test group="a" points="10"/><test group="a" points="20"/>
             <test group="b" points="0"/><test group="b" points="70"/></tests>
      <groups><group name="a" points-policy="each-test"/>
        <group name="b" points-policy="complete-group"><dependencies><dependency group="a"/></dependencies></group>
      </groups></testset></judging></problem>"""
    problem = imported(echo_files("tests/{}", "tests/{}.a", "1234") | {"problem.xml": xml})
    assert ([problem.score_failing(name) for name in "123"], problem.warnings) == ([20, 10, 30], [])


def test_cmss_groups(imported):
    config = "{score_type: GroupMin, score_type_parameters: [[30, 1], [70, 2]]}"
    problem = imported(echo_files("input/input{}.txt", "output/output{}.txt", "012") | {"task.yaml": config})
    assert (problem.score_failing("input2"), problem.warnings) == (30, [])


@pytest.mark.parametrize(
    ("files", "words"),
    [
        (dmoj("identical"), "Spaces at the end of a line"),
        (dmoj("easy"), 'the checker "easy"'),
        (pairs(1) | {"config.yaml": "subtasks: [{id: 1, score: 80}]"}, "out of 80"),
        (kattis("type: interactive"), "judged as input and expected output"),
        (kattis("type: scoring", *KATTIS_TESTS), "the way in which secret is scored"),
        (kattis("", "secret/1", "secret/2", **{"secret/2.yaml": "output_validator_args: case_sensitive"}), "most of"),
    ],
)
def test_what_differs_is_said(imported, files, words):
    assert words in " ".join(imported(files).warnings)
