"""A small class on disk, whose task is to double a number."""

from pathlib import Path

from scratch_judge_gui.classroom.class_file import ClassFile
from scratch_judge_gui.classroom.marking import Marking
from tools import sbuild

RIGHT = "(say (* (answer) 2))"
SQUARES = "(say (* (answer) (answer)))"
ADDS = "(say (+ (answer) (answer)))"


class School:
    def __init__(self, root: Path, numbers=(2, 3, 5)):
        self.root, self.db = root, root / "class 7b.scjclass"
        self.tests, self.download = root / "double", root / "hand-ins"
        self.download.mkdir(parents=True)
        self.tests.mkdir()
        for point, number in enumerate(numbers, 1):
            self.point(point, number, 2 * number)

    def point(self, point, given, expected):
        self.write(f"{point}.in", given)
        self.write(f"{point}.out", expected)

    def write(self, name, text):
        (self.tests / name).write_text(f"{text}\n", encoding="utf-8")

    def hand_in(self, name, blocks=RIGHT, folder=None):
        file, source = (folder or self.download) / f"{name}.sb3", self.root / "project.sbs"
        file.parent.mkdir(parents=True, exist_ok=True)
        source.write_text(f'(var n 0) (sprite Cat (script (flag) (ask "?") {blocks}))', encoding="utf-8")
        sbuild.build(source, file)
        return file

    def fill(self, class_file, **options):
        class_file.add_problems([self.tests], **options)
        class_file.add_download(self.download)
        return class_file

    def marked(self, **options):
        class_file = self.fill(ClassFile(self.db), **options)
        mark(class_file, run_python=options.get("run_python", False))
        return class_file


def mark(class_file, **options):
    marking = Marking(class_file, **options)
    marking.run()
    return marking


def key(class_file, name):
    return next(pupil.key for pupil in class_file.pupils() if pupil.name == name)


def mark_of(class_file, name, problem="double"):
    return class_file.mark(key(class_file, name), problem)


def verdicts(class_file):
    return {mark.hand_in.pupil.name: " ".join(result.status for result in mark.results) for mark in class_file.marks()}
