"""Test folders as other judges lay them out, and small projects to judge against them."""

import zipfile
import zlib

ECHO = '(script (flag) (ask "?") (say (answer)))'
SUM = '(var a 0) (script (flag) (ask "a?") (set a (answer)) (ask "b?") (say (+ a (answer))))'

HYDRO = """\
time: 2s
memory: 64m
subtasks:
  - {id: 1, score: 40, type: sum, time: 500ms, cases: [{input: a1.in, output: a1.out}, {input: a2.in, output: a2.out}]}
  - id: 2
    if: [1]
    cases: [{input: a10.in, output: a10.out, memory: 512k}]
"""
DMOJ = """\
checker: {name: floats, args: {precision: 2}}
test_cases:
  - {in: a1.in, out: a1.out, points: 40}
  - points: 60
    batched:
      - {in: a2.in, out: a2.out}
      - {in: a10.in, out: a10.out}
"""
THEMIS = """\
<ExamInformation Name="SUM" EvaluatorName="C1LinesWordsIgnoreCase.dll" Mark="1" TimeLimit="1,5" MemoryLimit="64">
  <TestCase Name="Test1" Mark="-1" TimeLimit="-1" MemoryLimit="-1"/>
  <TestCase Name="Test2" Mark="3" TimeLimit="2" MemoryLimit="-1"/>
</ExamInformation>
"""
POLYGON = """\
<problem>
  <names><name language="english" value="Echo"/></names>
  <judging><testset name="tests">
    <time-limit>2000</time-limit><memory-limit>67108864</memory-limit><test-count>3</test-count>
  </testset></judging>
  <assets><checker name="std::rcmp4.cpp"/></assets>
</problem>
"""
KATTIS = "name: {en: Echo}\nlimits: {time_limit: 2, memory: 64}\nvalidator_flags: float_tolerance 1e-3\n"
CMS = "title: Echo\ntime_limit: 2\nmemory_limit: 64\n"
PROBLEM_TOML = """\
# Week 3
title = "Sum"  # as on the worksheet
time = 2000
start = "key:space"
secret = [2]

[input]
into = "variables"
names = ["a", "b"]

[check]
compare = "numbers"
tolerance = 0.5

# The easy ones
[[subtask]]
points = [1, 2]
score = 40

# The hard one
[[subtask]]
points = [3]
score = 60
requires = [1]
"""


def echo_files(input_name, output_name, numbers=(1, 2, 10)):
    """Each test's input and expected output is its number."""
    return {name.format(number): f"{number}\n" for number in numbers for name in (input_name, output_name)}


A_FILES = echo_files("a{}.in", "a{}.out")
CONFIGS = {
    "config.yaml": (HYDRO, A_FILES),
    "init.yml": (DMOJ, A_FILES),
    "Settings.cfg": (THEMIS, echo_files("Test{}/SUM.INP", "Test{}/SUM.OUT")),
    "problem.xml": (POLYGON, echo_files("tests/{:02}", "tests/{:02}.a")),
    "problem.yaml": (KATTIS, echo_files("data/secret/{}.in", "data/secret/{}.ans")),
    "task.yaml": (CMS, echo_files("input/input{}.txt", "output/output{}.txt")),
}


def with_config(name, text=None):
    usual, files = CONFIGS[name]
    text = usual if text is None else text
    return files | {name: zlib.compress(text.encode()) if name == "Settings.cfg" else text}


def write_folder(folder, files):
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def write_zip(path, files):
    path.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path
