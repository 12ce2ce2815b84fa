"""Makes seeded random Scratch programs, in the notation of sbuild.py: python -m tools.random_programs SEED

Every program ends, and writes down what it computes, so that two engines that differ anywhere end differently.
"""

from __future__ import annotations

import json
import random
import sys

NUMBERS = ["0", "1", "1", "2", "2", "3", "4", "5", "7", "10", "-1", "-3", "0.5", "-0.5", "2.5", "1.25", "90", "360"]
TEXTS = [
    *["", " ", "a", "A", "abc", "Abd", "true", "false", "FALSE", "last", "all", "NaN", "nan", "Infinity", "infinity"],
    *["-Infinity", "01", "1.0", "1.", ".5", "+2", " 3 ", "\t1\n", "1e2", "1e21", "1e-7", "1e400", "-0", "0x1F", "0b11"],
    *[
        "0o7",
        "1_0",
        "1,5",
        "9007199254740993",
        "1e308",
        "5e-324",
        "é",
        "É",
        "ß",
        "İ",
        "ΟΣ",
        "😀",
        "１",
        "\u00a02",
        "m1",
    ],
]
SPECIAL = ["(/ 0 0)", "(/ 1 0)", "(/ -1 0)", "(* 0 -1)", "(/ 1 3)", "(+ 0.1 0.2)"]
# Others, such as ln, may differ in the last digit from one maths library to the next.
FUNCTIONS = ["abs", "floor", "ceiling", "sqrt", "sin", "cos"]
MESSAGES = ["m1", "m2", "m3"]
COSTUMES = '(costume a :width 40 :height 20) (costume "2" :width 30 :height 30) (costume "1" :width 10 :height 60)'


class Maker:
    """A script may only call custom blocks and send messages that come later in the order, which keeps runs finite."""

    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.variables: list[str] = []
        self.lists: list[str] = []
        self.parameters: list[str] = []
        self.callable: list[str] = []
        self.sendable: list[str] = []
        self.in_sprite = self.may_clone = False
        self.counters = 0
        self.only_computes = False
        # Variables that only ever hold numbers are what the compiler optimises most.
        self.awkwardness = self.random.choice([0.0, 0.0, 0.1, 0.4])
        self.numbers = NUMBERS if self.awkwardness else [number for number in NUMBERS if "." not in number]

    def pick(self, *choices: str) -> str:
        return self.random.choice(choices)

    def literal(self) -> str:
        if self.random.random() < self.awkwardness:
            return self.pick(*SPECIAL) if self.random.random() < 0.3 else json.dumps(self.pick(*TEXTS))
        return self.pick(*self.numbers)

    def fill(self, template: str, depth: int) -> str:
        """In a template, V is a value, B a condition, I a position, X a variable and L a list."""
        makers = {
            "V": lambda: self.value(depth - 1),
            "B": lambda: self.condition(depth - 1),
            "I": lambda: self.pick("1", "2", "3", '"last"') if self.random.random() < 0.4 else self.position(depth - 1),
            "X": lambda: self.pick(*self.variables),
            "L": lambda: self.pick(*self.lists),
        }
        return "(" + " ".join(makers[word]() if word in makers else word for word in template.split()) + ")"

    def position(self, depth: int) -> str:
        value = self.value(depth)
        size = self.fill("size-of L", 0)
        return self.pick(value, value, value, f"(+ {value} 1)", f"(- {value} 2)", size, f"(- {size} 1)")

    def value(self, depth: int) -> str:
        if depth <= 0 or self.random.random() < 0.25:
            return self.literal() if self.random.random() < 0.45 else self.pick(*self.variables, *self.parameters)
        templates = ["+ V V", "- V V", "* V V", "/ V V", "mod V V", "round V", "length V", "size-of L", "index-of L V"]
        templates += [f'math "{self.pick(*FUNCTIONS)}" V', "+ V V", "- V V", "item L I", "item L I"]
        if self.random.random() < 0.05 + 2 * self.awkwardness:
            templates += ["letter I V", "answer", f'of "{self.pick("s0", "s1")}" "A"']
            templates += [f"join (letter 1 {self.literal()}) V", 'costume-is "number"', "direction"]
            templates += [f"letter {self.pick('1', '2')} V", self.last_letter()]
        if self.random.random() < 0.1:
            templates += ["random V V", "random 1 4", "random -1 0.5", 'item L "random"']
        if self.random.random() < self.awkwardness / 2:
            return self.condition(depth)
        return self.fill(self.pick(*templates), depth)

    def last_letter(self) -> str:
        name = self.pick(*self.variables, *self.parameters)
        return f"letter (length {name}) {name}"

    def condition(self, depth: int) -> str:
        templates = ["< V V", "> V V", "= V V", "= V V", "has L V", "contains V V"]
        if depth > 1:
            templates += ["and B B", "or B B", "not B", "not X", "or _ B"]
        return self.fill(self.pick(*templates), depth)

    def stack(self, depth: int, most: int = 4) -> str:
        return " ".join(self.statement(depth) for _ in range(self.random.randint(1, most)))

    def statement(self, depth: int) -> str:
        roll = self.random.random()
        if roll < 0.22 and depth > 0:
            return self.control(depth - 1)
        if roll < 0.30 and self.callable:
            return self.fill(f"{self.pick(*self.callable)} {self.pick('0', '1', '2')} V V", 3)
        if roll < 0.33:
            name = self.pick(*self.variables)
            return f"(set {name} (join {name} {self.literal()}))" if self.awkwardness else f"(change {name} {name})"
        if roll < 0.38 and self.sendable:
            name = self.pick(*self.sendable)
            sent = self.pick(f'"{name}"', f'(join "M" "{name[1]}")')
            return f"({self.pick('broadcast', 'broadcast-wait')} {sent})"
        if 0.38 <= roll < 0.41:
            return self.searches() if self.random.random() < 0.7 else self.prepends()
        if roll < 0.50 and not self.only_computes:
            return self.occasional()
        templates = ["set X V", "set X V", "change X V", "add L V", "insert L I V", "replace L I V", "delete L I"]
        return self.fill(self.pick(*templates, "add log V", "add log V", "add log B", "add log X"), 4)

    def searches(self) -> str:
        """Enough of them for the list to get a table, and then edits."""
        items, name = self.pick(*self.lists), self.pick(*self.variables)
        edit = self.fill(self.pick("add @ V", "replace @ I V", "delete @ I", "insert @ I V"), 2).replace("@", items)
        search = f"(set {name} ({self.pick('index-of', 'has')} {items} {self.value(1)}))"
        return f"(repeat 2 (repeat 10 {search}) (add log {name}) {edit})"

    def prepends(self) -> str:
        """A text that gets long enough to be split."""
        name, piece = self.pick(*self.variables), self.pick("a", "1", " ") * 700
        other = self.pick("", f'(if {self.condition(2)} (stop "this script"))', self.fill("set X V", 2))
        grow = f'(repeat 4 (set {name} (join (join (letter 1 {self.value(1)}) "{piece}") {name})) {other})'
        return f"{grow} (add log (length {name})) (set {name} (letter 702 {name}))"

    def occasional(self) -> str:
        templates = [
            "wait 0",
            "wait 0.05",
            "say V",
            "say-for V 0.05",
            "ask V",
            "set-volume 50",
            "add log L" if self.awkwardness else "clear L",
        ]
        templates += ["add log (random 1 6)", "add log (random 0 1.5)", "add log (timer)", "rest 0.04"]
        templates += [self.pick("wait (random 0.01 0.06)", "switch-backdrop-wait 1")]
        if self.in_sprite:
            templates += ["switch-costume V", "point V", "hide", "show", "next-costume", 'go-layer "front"']
            templates += ['shift-layers "backward" 1', "delete-clone", "glide-xy 0.07 10 20", "set-x 30"]
            templates += ['clone "_myself_"', 'clone "A"'] * 2 * self.may_clone
        if self.random.random() < 0.15:
            stop = self.pick("this script", "this script", "this script", "other scripts in sprite", "all")
            return f'(if {self.condition(2)} (stop "{stop}"))'
        return self.fill(self.pick(*templates), 2)

    def control(self, depth: int) -> str:
        kind, body = self.random.randrange(7), self.stack(depth, 3)
        if kind < 2:
            return f"(if {self.condition(3)} {body})"
        if kind == 2:
            return f"(if-else {self.condition(3)} (then {body}) (else {self.stack(depth, 2)}))"
        if kind < 5:
            return f"(repeat {self.pick('0', '1', '2', '3', '2.5', '(mod ' + self.value(2) + ' 3)')} {body})"
        if kind == 5:
            return f"(for-each {self.pick(*self.variables)} {self.pick('2', '1.5')} {body})"
        self.counters += 1
        count = f"c{self.counters}"
        return f"(until (or (> {count} 2) {self.condition(2)}) (change {count} 1) {body})"

    def custom_blocks(self) -> list[str]:
        forms = []
        self.callable, self.sendable, self.may_clone = [], [], False
        for name in ("p1", "p2")[: self.random.randint(0, 2)]:
            self.parameters = ["n", "a", "b"]
            self.only_computes = self.random.random() < 0.5
            again = self.pick("", f"(if (> n 0) ({name} (- n 1) b {self.value(2)}))")
            warp = self.pick("", ":warp")
            forms.append(f"(define ({name} n a b) {warp} {self.stack(2, 3)} {again} {self.stack(1, 2)})")
            self.callable.append(name)
        self.parameters, self.only_computes = [], False
        return forms

    def scripts(self) -> list[str]:
        forms = self.custom_blocks()
        if self.in_sprite:
            forms.append(f"(script (when-cloned) {self.stack(1)})")
        for message in reversed(MESSAGES):
            if self.random.random() < 0.5:
                forms.append(f'(script (when-receive "{message}") {self.stack(1)})')
            self.sendable.append(message)
        if self.random.random() < 0.15:
            forms.append(f"(script (when-backdrop day) {self.fill('add log V', 2)})")
        self.may_clone = True
        forms += [f"(script (flag) {self.stack(2, 7)})" for _ in range(self.random.randint(1, 2))]
        if self.random.random() < 0.12:
            forms += self.pollers()
        self.random.shuffle(forms)
        return forms

    def pollers(self) -> list[str]:
        """Scripts that idle, as a game's do, and one that ends them."""
        setting = self.fill("set X V", 1)
        return [
            f"(script (flag) (forever (if {self.condition(2)} {setting}) {self.pick('', self.fill('set X V', 1))}))",
            f"(script (flag) (wait-until {self.condition(2)}) {self.stack(1, 2)})",
            f'(script (when-above "TIMER" 0.05) {self.stack(0, 2)})',
            '(script (when-above "TIMER" 0.15) (stop "all"))',
        ]

    def poll(self) -> str:
        """Looks at variables or the timer until it finds something, or its time is up."""
        late, found = f"(> (timer) {self.pick('0.3', '0.8', '1.2')})", self.fill(self.pick("= X V", "< V X"), 1)
        return self.pick(
            f"(wait-until (or {found} {late})) {self.stack(0, 2)}",
            f"(until {late} (if {found} {self.stack(0, 1)}))",
            f'(forever (if {found} {self.stack(0, 1)}) (if {late} (add log g0) (stop "this script")))',
            f"(wait 0.2) (reset-timer) (wait-until {late}) (add log g1)",
        )

    def data(self, variables: list[str], lists: list[str]) -> str:
        def saved() -> str:
            return (
                json.dumps(self.pick(*TEXTS)) if self.random.random() < self.awkwardness else self.pick(*self.numbers)
            )

        self.variables, self.lists = ["g0", "g1", "g2", *variables], ["k0", *lists]
        forms = [f"(var {name} {saved()})" for name in variables]
        forms += [f"(list {name} {' '.join(saved() for _ in range(self.random.randrange(5)))})" for name in lists]
        return " ".join(forms)

    def program(self) -> str:
        lines = ["(list log) (costume day)", self.data(["g0", "g1", "g2"], ["k0", "k1"]), *self.scripts()]
        self.in_sprite = True
        for name in ("A", "B")[: self.random.randint(0, 2)]:
            lines += [f"(sprite {name} {COSTUMES} {self.data(['s0', 's1'], ['own'])}", *self.scripts(), ")"]
        lines += [f"(var c{number + 1} 0)" for number in range(self.counters)]
        return "\n".join(lines) + "\n"

    def long_program(self) -> str:
        """One script computes for some frames, with or without warp and recursion, while any others mostly wait."""
        lines = ["(list log) (costume day)", self.data(["g0", "g1", "g2"], ["k0", "k1"])]
        self.in_sprite = self.random.random() < 0.5
        own = [COSTUMES, self.data(["s0", "s1"], ["own"])] if self.in_sprite else []
        own += self.custom_blocks()
        self.only_computes = self.random.random() < 0.7
        self.parameters = ["n"]
        deepest = self.pick("3", "70", "150", "700")
        own.append(f"(define (dive n) {self.stack(1, 2)} (if (< n {deepest}) (dive (+ n 1))) {self.stack(1, 2)})")
        self.parameters = []
        work = self.pick(f"(repeat {self.random.randint(5, 300)} {self.stack(3, 5)})", f"(dive 0) {self.stack(2)}")
        # This uses up nearly all of the warp time, so that the work is cut at a random place.
        burn = f"(repeat {self.random.randint(495_000, 501_000) // 20} (set burnt {'(+ 1 ' * 18}1{')' * 18}))"
        own.append(f"(define (work) {self.pick('', ':warp')} {burn} {work} {self.stack(1, 3)})")
        start = self.pick("(flag)", '(when-receive "go")')
        own.append(f"(script {start} {self.stack(1, 2)} (work) {self.stack(2)} {self.pick('', '(work)')})")
        lines += ["(sprite A", *own, ")"] if self.in_sprite else own
        self.in_sprite, self.callable, self.variables, self.lists = False, [], ["g0", "g1", "g2"], ["k0"]
        lines.append(f'(script (flag) ({self.pick("broadcast", "broadcast-wait")} "go") {self.stack(0, 1)})')
        pause = self.pick("0.1", "0.5", "0.7", "1.1")
        others = [f"(wait {pause}) {self.stack(1)}", f"(say-for 1 {pause}) {self.stack(1)}", "(repeat 9 (wait 0.1))"]
        if self.random.random() < 0.4:
            lines.append(f"(script (flag) {self.pick(*others)})")
        while self.random.random() < 0.3:
            lines.append(f"(script (flag) {self.poll()})")
        lines += ["(var burnt 0)", *(f"(var c{number + 1} 0)" for number in range(self.counters))]
        return "\n".join(lines) + "\n"


def long_program(seed: int) -> str:
    return Maker(seed).long_program()


def random_program(seed: int) -> str:
    return Maker(seed).program()


if __name__ == "__main__":
    sys.stdout.write(random_program(int(sys.argv[1])))
