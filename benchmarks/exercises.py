"""Ten classic exercises, each with a solution, a description of its input and three slips that pupils make."""

from typing import NamedTuple


class Exercise(NamedTuple):
    """`script` is in the notation of tools/sbuild.py. A slip replaces one piece of it by another."""

    script: str
    inputs: str
    slips: dict[str, tuple[str, str]]

    def program(self, slip: str | None = None) -> str:
        old, new = self.slips[slip] if slip else ("", "")
        assert old in self.script
        data = "".join(f"(var {name} 0) " for name in ("n", "a", "b", "c", "i", "r"))
        return f"{data} (list items) (sprite Cat (script (flag) {self.script.replace(old, new)}))"


def _ask(*names: str) -> str:
    return "".join(f'(ask "{name}?") (set {name} (answer)) ' for name in names)


def _parts(*tables: str) -> str:
    return "".join("[[inputs]]\n" + table.replace("; ", "\n") + "\n" for table in tables)


_NUMBERS = _parts('name = "n"; whole = [1, 1000]', 'whole = [-1000, 1000]; times = "n"')
_READ_ITEMS = _ask("n") + '(clear items) (repeat n (ask "next?") (add items (answer))) '

EXERCISES = {
    "largest number": Exercise(
        _READ_ITEMS + "(set r (item items 1)) (set i 1) "
        "(repeat n (if (> (item items i) r) (set r (item items i))) (change i 1)) (say r)",
        _NUMBERS,
        {
            "starts from 0": ("(set r (item items 1))", "(set r 0)"),
            "misses the last": ("(repeat n (if", "(repeat (- n 1) (if"),
            "starts from -999": ("(set r (item items 1))", "(set r -999)"),
        },
    ),
    "place of the smallest": Exercise(
        _READ_ITEMS + "(set r 1) (set i 1) "
        "(repeat n (if (< (item items i) (item items r)) (set r i)) (change i 1)) (say r)",
        _NUMBERS,
        {
            "takes the last of equals": (
                "(< (item items i) (item items r))",
                "(not (> (item items i) (item items r)))",
            ),
            "compares neighbours": ("(item items r)", "(item items (- i 1))"),
            "starts from the second": ("(set r 1) (set i 1)", "(set r 2) (set i 1)"),
        },
    ),
    "leap year": Exercise(
        _ask("n") + "(if-else (or (= (mod n 400) 0) (and (= (mod n 4) 0) (not (= (mod n 100) 0)))) "
        '(then (say "yes")) (else (say "no")))',
        _parts("whole = [1, 9999]"),
        {
            "forgets 400": ("(= (mod n 400) 0)", "(= 1 0)"),
            "forgets 100": ("(not (= (mod n 100) 0))", "(= 1 1)"),
            "takes 1000 for 400": ("(mod n 400)", "(mod n 1000)"),
        },
    ),
    "prime": Exercise(
        _ask("n") + '(set r "yes") (if (< n 2) (set r "no")) (set i 2) '
        '(until (> (* i i) n) (if (= (mod n i) 0) (set r "no")) (change i 1)) (say r)',
        _parts("whole = [1, 1000000]"),
        {
            "1 is prime": ('(if (< n 2) (set r "no"))', ""),
            "stops before the root": ("(> (* i i) n)", "(not (< (* i i) n))"),
            "tries only up to 10": ("(> (* i i) n)", "(or (> i 10) (> (* i i) n))"),
        },
    ),
    "grade": Exercise(
        _ask("n") + '(if-else (> n 89) (then (say "A")) (else (if-else (> n 74) (then (say "B")) '
        '(else (if-else (> n 49) (then (say "C")) (else (say "F")))))))',
        _parts("whole = [0, 100]"),
        {
            "90 is a B": ("(> n 89)", "(> n 90)"),
            "50 fails": ("(> n 49)", "(> n 50)"),
            "100 is left out": ("(> n 89)", "(and (> n 89) (< n 100))"),
        },
    ),
    "triangle": Exercise(
        _ask("a", "b", "c") + "(if-else (and (> (+ a b) c) (and (> (+ a c) b) (> (+ b c) a))) "
        '(then (if-else (and (= a b) (= b c)) (then (say "equilateral")) '
        '(else (if-else (or (= a b) (or (= b c) (= a c))) (then (say "isosceles")) (else (say "scalene")))))) '
        '(else (say "none")))',
        _parts(*["whole = [1, 100]"] * 3),
        {
            "allows a flat one": ("(> (+ a b) c)", "(not (< (+ a b) c))"),
            "forgets a = c": ("(or (= b c) (= a c))", "(= b c)"),
            "checks two sides": ("(and (> (+ a c) b) (> (+ b c) a))", "(> (+ a c) b)"),
        },
    ),
    "palindrome": Exercise(
        _ask("a") + '(set r "yes") (set i 1) (repeat (length a) '
        '(if (not (= (letter i a) (letter (- (+ (length a) 1) i) a))) (set r "no")) (change i 1)) (say r)',
        _parts("words = [1, 30]"),
        {
            "looks at the ends only": ("(repeat (length a)", "(repeat 1"),
            "the last pair decides": (
                '(set r "no")) (change',
                '(set r "no")) (if (= (letter i a) (letter (- (+ (length a) 1) i) a)) (set r "yes")) (change',
            ),
            "stops before the middle": ("(repeat (length a)", "(repeat (- (math floor (/ (length a) 2)) 1)"),
        },
    ),
    "sum of digits": Exercise(
        _ask("n") + "(set n (math abs n)) (set r 0) "
        "(until (= n 0) (change r (mod n 10)) (set n (math floor (/ n 10)))) (say r)",
        _parts("whole = [-1000000, 1000000]"),
        {
            "stops at a zero": ("(until (= n 0)", "(until (= (mod n 10) 0)"),
            "stops at 1": ("(until (= n 0)", "(until (< n 2)"),
            "takes three digits": ("(until (= n 0)", "(repeat 3"),
        },
    ),
    "greatest common divisor": Exercise(
        _ask("a", "b") + "(until (= b 0) (set c (mod a b)) (set a b) (set b c)) (say a)",
        _parts(*["whole = [1, 10000]"] * 2),
        {
            "counts up to below a": (
                "(until (= b 0) (set c (mod a b)) (set a b) (set b c)) (say a)",
                "(set r 1) (set i 1) (until (not (< i a)) "
                "(if (= (+ (mod a i) (mod b i)) 0) (set r i)) (change i 1)) (say r)",
            ),
            "subtracts once too few for equals": ("(until (= b 0)", "(if (= a b) (set b 1)) (until (= b 0)"),
            "takes two rounds": (
                "(until (= b 0) (set c (mod a b)) (set a b) (set b c))",
                "(repeat 2 (if (> b 0) (set c (mod a b)) (set a b) (set b c)))",
            ),
        },
    ),
    "sorting": Exercise(
        _READ_ITEMS + "(repeat n (set r 1) (set i 1) "
        "(repeat (size-of items) (if (< (item items i) (item items r)) (set r i)) (change i 1)) "
        "(say (item items r)) (delete items r))",
        _parts('name = "n"; whole = [1, 100]', 'whole = [-1000, 1000]; times = "n"'),
        {
            "drops equals": ("(add items (answer))", "(if (not (has items (answer))) (add items (answer)))"),
            "ignores the sign": (
                "(< (item items i) (item items r))",
                "(< (math abs (item items i)) (math abs (item items r)))",
            ),
            "takes 0 for the end": ("(add items (answer))", "(if (not (= (answer) 0)) (add items (answer)))"),
        },
    ),
}
