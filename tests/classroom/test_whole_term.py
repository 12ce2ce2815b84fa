"""Whatever a teacher does over a term, in whatever order, no mark is damaged."""

import os
import random
import shutil
from itertools import product

import pytest

from scratch_judge_gui.classroom.class_file import ClassFile
from tests.classroom.downloads import write_folder
from tests.classroom.school import ADDS, SQUARES, School, mark

AUTHORS = ("Ann Berg", "Bo Lind", "Cy Moss", "Di Reed")
WEEKS = ("first", "second")
VERSIONS = range(3)
# The test that doubles 3 is the secret one.
SUITES = ((2, 3), (7, 2, 3), (3, 2))


@pytest.fixture(scope="module")
def stock(tmp_path_factory):
    """Every project with its author, week and version, the tests, and an empty class that has all their results."""
    root = tmp_path_factory.mktemp("term")
    schools = [School(root / str(at), numbers) for at, numbers in enumerate(SUITES)]
    school, projects = schools[0], {}
    for number, work in enumerate(product(AUTHORS, WEEKS, VERSIONS)):
        blocks = f"(set n {number}) {SQUARES if number % 2 else ADDS}"
        projects[work] = school.hand_in(f"p{number}", blocks).read_bytes()
    with ClassFile(school.db) as class_file:
        for each in schools:
            class_file.add_problems([each.tests])
            class_file.add_download(school.download)
            mark(class_file)
        while class_file.undoable:
            class_file.undo()
    return projects, [each.tests for each in schools], school.db


class Term:
    def __init__(self, stock, root, seed):
        self.projects, self.suites, empty = stock
        self.works = {content: work for work, content in self.projects.items()}
        self.root, self.chance, self.downloads = root, random.Random(seed), []
        self.path = root / "class.scjclass"
        shutil.copy(empty, self.path)
        self.open()
        self.file.add_problems([self.suites[0]] * 2, names=WEEKS)
        for week in WEEKS:
            self.file.set_secret(week, 2, True)
        self.file.forget_steps()
        self.past = []

    def open(self):
        self.file = ClassFile(self.path)
        self.file.database.run("PRAGMA synchronous = OFF")

    def state(self):
        secrets = [problem.secret for problem in self.file.problems()]
        return self.file.marks(), secrets, self.file.matching().unmatched

    def steps(self):
        return self.file.database.run("SELECT count(*) FROM history WHERE NOT undone")[0][0]

    def work(self, file):
        return self.works[self.file.content(file)]

    def versions(self):
        counted = (each.hand_in for each in self.file.marks() if each.hand_in.file)
        return {(each.pupil.key, each.problem): self.work(each.file)[2] for each in counted}

    def authors(self, pupil):
        return {self.work(file)[0] for each in self.file.history(pupil.key) for file in each.hand_in.files}

    def download(self):
        week, folder = self.chance.choice(WEEKS), self.root / f"download {len(self.downloads)}"
        works = {}
        for author in self.chance.sample(AUTHORS, self.chance.randint(1, 4)):
            name = self.chance.choice([author, author, author, " ".join(author.split()[::-1]), "Scratch Project"])
            works[f"{name}.sb3"] = author, week, self.chance.choice(VERSIONS)
        write_folder(folder, {name: self.projects[work] for name, work in works.items()})
        for name, (*_, version) in works.items():
            os.utime(folder / name, (1_700_000_000 + 1000 * version,) * 2)
        self.downloads.append((folder, week))
        self.take(folder, [week])

    def download_again(self):
        if self.downloads:
            folder, week = self.chance.choice(self.downloads)
            self.take(folder, [week])

    def take(self, folder, problems):
        before, versions = self.state(), self.versions()
        plan = self.file.plan_download(folder, problems=problems)
        assert self.state() == before
        assert self.file.apply(plan).arrivals == plan.arrivals
        now = self.versions()
        assert all(now[cell] >= version for cell, version in versions.items())
        scores = {(each.hand_in.pupil.key, each.hand_in.problem): each.score for each in self.file.marks()}
        earlier = {(each.hand_in.pupil.key, each.hand_in.problem): each.score for each in before[0] if each.score}
        fallen = {cell for cell, score in earlier.items() if scores[cell] < score}
        assert fallen == {(each.pupil.key, each.problem) for each in plan.falls}

    def rename(self):
        for pupil in self.some_pupil():
            (author,) = self.authors(pupil)
            self.file.rename_pupil(pupil.key, self.chance.choice([author, author.split()[0] + "kin"]))

    def merge(self):
        for pupil in self.some_pupil():
            twins = [each for each in self.file.pupils() if self.authors(each) == self.authors(pupil)]
            self.file.merge_pupils(pupil.key, self.chance.choice(twins).key)

    def override(self):
        for pupil in self.some_pupil():
            self.file.set_override(pupil.key, self.chance.choice(WEEKS), self.chance.choice([None, 70]))

    def change_tests(self):
        self.file.add_problems([self.chance.choice(self.suites)], names=[self.chance.choice(WEEKS)])

    def reopen(self):
        before = self.state()
        self.file.close()
        self.open()
        assert self.state() == before

    def undo(self):
        if self.past:
            after = self.state()
            self.file.undo()
            assert self.state() == self.past[-1]
            self.file.redo()
            assert self.state() == after
            self.file.undo()
            self.past.pop()

    def some_pupil(self):
        pupils = [pupil for pupil in self.file.pupils() if self.authors(pupil)]
        return self.chance.sample(pupils, min(1, len(pupils)))

    def act(self):
        before, steps = self.state(), self.steps()
        edits = [self.rename, self.merge, self.override, self.change_tests, self.reopen, self.undo]
        self.chance.choice([self.download] * 3 + [self.download_again] * 2 + edits)()
        if self.steps() > steps:
            self.past.append(before)
        assert all(len(self.authors(pupil)) <= 1 for pupil in self.file.pupils())
        for problem in self.file.problems():
            assert [point.read_input() for point in problem.points if point.id in problem.secret] == [["3"]]


@pytest.mark.parametrize("seed", range(int(os.environ.get("TERM_SEEDS", "6"))))
def test_no_order_of_events_damages_a_mark(stock, tmp_path, seed):
    term = Term(stock, tmp_path, seed)
    try:
        for _ in range(30):
            term.act()
        while term.past:
            term.undo()
        assert (term.file.pupils(), term.file.undoable) == ([], None)
    finally:
        term.file.close()
