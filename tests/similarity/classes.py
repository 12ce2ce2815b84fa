"""Made-up classes, whose pupils wrote their programs by throwing dice."""

import random

from tools.disguise import with_new_ids

COMMANDS = [
    "(move {n})", "(turn-right {n})", "(go-xy {n} (random 1 {n}))", "(change-x {n})", "(set-y (* a {n}))", "(say a)",
    "(wait {n})", "(change a {n})", "(set b (+ a {n}))", "(next-costume)", "(hide)", "(bounce)", "(set-size {n})",
    "(think (join a b))", "(point {n})", "(change-y (- b {n}))", "(set a (mod b {n}))",
]  # fmt: skip
AROUND = ["(repeat {n} {body})", "(if (> a {n}) {body})", "(until (= b {n}) {body})", "(if (< (x) {n}) {body})"]
HATS = ["(flag)", "(when-clicked)", "(when-cloned)", '(when-key "space")']


def commands(dice, count):
    return " ".join(dice.choice(COMMANDS).format(n=dice.randrange(100)) for _ in range(count))


def script(dice):
    inner = dice.choice(AROUND).format(n=dice.randrange(100), body=commands(dice, 3))
    return f"(script {dice.choice(HATS)} {commands(dice, 3)} {inner} {commands(dice, 1)})"


def program(*scripts):
    return f"(var a 0) (var b 0) (sprite Cat {' '.join(scripts)})"


def game(seed, extra=""):
    """Some forty blocks."""
    dice = random.Random(seed)
    return program(*(script(dice) for _ in range(3)), extra)


def saver(build_project):
    """Gives a function from a program to its file's bytes, with ids and places as if it had been made in Scratch."""
    dice = random.Random(0)
    return lambda text: with_new_ids(build_project(text).read_bytes(), dice)


def write_class(folder, files):
    folder.mkdir(exist_ok=True)
    for name, content in files.items():
        (folder / f"{name}.sb3").write_bytes(content)
    return folder


def write_problem(folder, settings=""):
    folder.mkdir()
    (folder / "1.in").write_text("1\n")
    (folder / "1.out").write_text("1\n")
    (folder / "problem.toml").write_text(settings)
    return folder
