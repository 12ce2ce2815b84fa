"""compare = "answer": each pupil is read as a teacher would read them."""

import re
from itertools import count

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from scratch_judge_gui.judging.pool.pool import WorkerPool
from scratch_judge_gui.judging.prepare import make_job, prepare_problem
from scratch_judge_gui.judging.run import Run
from scratch_judge_gui.messages import translated
from scratch_judge_gui.replay.kinds import OpenPoint
from tests.pseudo import english_in
from tools import sbuild

DATA = "(var a 0) (var b 0) (var n 0) (var i 0) (var s 0) (var t 0) (var name 0) (list found)"
DATA += ' (list days "Monday" "Wensday")'
COSTUMES = "(costume plain) (costume tick) (costume tock)"
SUM = [("2\n3", "5"), ("10\n4", "14"), ("0\n7", "7"), ("-1\n-6", "-7")]
MINUS = [("9\n3", "6"), ("10\n4", "6"), ("0\n7", "-7"), ("8\n1", "7")]
LARGER = [("2\n3", "3"), ("10\n4", "10"), ("7\n7", "7"), ("1\n8", "8")]
FACTORIAL = [("1", "1"), ("2", "2"), ("4", "24"), ("5", "120")]
PARITY = [("4", "even"), ("7", "odd"), ("10", "even"), ("1", "odd")]
IS_EVEN = [("4", "yes"), ("7", "no"), ("10", "yes"), ("1", "no")]
PRIME = [("7", "prime"), ("9", "not prime"), ("2", "prime"), ("12", "not prime")]
DIVISORS = [("6", "1\n2\n3\n6"), ("7", "1\n7"), ("4", "1\n2\n4")]
THIRD = [("10", "3.33"), ("9", "3"), ("2", "0.67")]
SWAP = [("3\n8", "8\n3"), ("1\n2", "2\n1")]
DIVISION = [("17\n5", "3\n2"), ("20\n4", "5\n0"), ("3\n7", "0\n3")]

TWO = '(ask "a?") (set a (answer)) (ask "b?") (set b (answer))'
ONE = '(ask "n?") (set n (answer))'
PRODUCT = f"{ONE} (set s 1) (set i 0) (repeat n (change i 1) (set s (* s i))"
DIVIDES = "(set i 0) (repeat n (change i 1) (if (= (mod n i) 0) {}))"
COUNT = f"{ONE} (set s 0) {DIVIDES.format('(change s 1)')}"


def either(condition, yes, no):
    return f"(if-else {condition} (then (say {yes})) (else (say {no})))"


def parity(even, odd):
    return f"{ONE} {either('(= (mod n 2) 0)', even, odd)}"


def primality(prime, other):
    return f"{COUNT} {either('(= s 2)', prime, other)}"


def say(sentence):
    """Says a sentence that has its reporters in braces."""
    *pieces, text = (part[1:-1] if part[0] == "{" else f'"{part}"' for part in re.findall("{.*?}|[^{]+", sentence))
    for piece in reversed(pieces):
        text = f"(join {piece} {text})"
    return f"(say {text})"


def compares(sign, sentence):
    """Says the sentence with a as X and b as Y if the sign holds between them, and the other way round if not."""
    then, otherwise = (say(sentence.replace("X", x).replace("Y", y)) for x, y in (("{a}", "{b}"), ("{b}", "{a}")))
    return f"{TWO} (if-else ({sign} a b) (then {then}) (else {otherwise}))"


def named(pairs, *words):
    """The same tests, with other words for their answers."""
    names = dict(zip(dict.fromkeys(expected for _, expected in pairs), words, strict=True))
    return [(lines, names[expected]) for lines, expected in pairs]


@pytest.fixture(scope="module")
def mark(tmp_path_factory):
    """Marks the blocks of one green-flag script, on a worker that all these tests share."""
    root, numbers = tmp_path_factory.mktemp("answers"), count()

    def run(blocks, pairs, *, more="", toml="", **corrections):
        (folder := root / str(next(numbers))).mkdir()
        (folder / "problem.toml").write_text(f'[check]\ncompare = "answer"\n{toml}')
        for number, (lines, expected) in enumerate(pairs, 1):
            (folder / f"{number}.in").write_text(lines, encoding="utf-8")
            (folder / f"{number}.out").write_text(expected, encoding="utf-8")
        source = f"{DATA} (sprite Cat {COSTUMES} (script (flag) {blocks}) {more})"
        (folder / "project.sbs").write_text(source, encoding="utf-8")
        sbuild.build(folder / "project.sbs", folder / "project.sb3")
        job = make_job(prepare_problem(folder), (folder / "project.sb3").read_bytes(), "p.sb3", corrections=corrections)
        run.job = job
        return Run(job, pool).wait()

    with WorkerPool(1) as pool:
        yield run


def outcome(results):
    assert all(result.status != "RE" for result in results), results
    if any(result.review for result in results):
        assert all(result.credit == 0 for result in results if result.review)
        return "asked"
    return "passed" if all(result.status == "AC" for result in results) else "failed"


RIGHT = {
    "answers inside its next question": (f'(forever {TWO} (ask (join (+ a b) ". Again?")))', SUM),
    "asks a question that it chose": (parity('"Even! More?"', '"Odd! More?"').replace("say", "ask"), PARITY),
    "numbers its questions": (
        f'(forever (change i 1) (ask (join "Round " i)) {say("Twice: {(* 2 (answer))}")})',
        [("4", "8")],
    ),
    "a reply and the opposite property": (parity('"Yes, it is not odd"', '"No it is odd"'), IS_EVEN),
    "counts down to a bare answer": (f"{TWO} (say 3) (say 2) (say 1) (think (+ a b))", SUM),
    "counts down first": (f"{TWO} (say 2) (say 1) {say('It is {(+ a b)}')}", SUM),
    "has a dash after its label": (TWO + say("Sum -{(+ a b)}"), SUM),
    "names another result rightly": (TWO + say("Sum {(+ a b)}") + say("Tích {(* a b)}"), SUM),
    "names its results in another order": (TWO + say("Rest {(mod a b)}, quotient {(math floor (/ a b))}"), DIVISION),
    "compares its inputs": (compares(">", "So X >= Y"), LARGER),
    "names two roots after their working": (
        f"{ONE} (set t (* 2 n)) {say('d = {t}')} "
        + f'(if-else (< t 0) (then (say "none")) (else {say("x={(- t 1)} y={(+ t 1)}")}))',
        [("2", "3 5"), ("-1", "none"), ("5", "9 11")],
    ),
    "spells it in bubbles": (
        f"{ONE} (set i 3) (repeat 3 (say (letter i n)) (change i -1))",
        [("abc", "cba"), ("dog", "god")],
    ),
    "lists the input beside the result": (
        f'{ONE} (add found (join "Given " n)) (add found (join "Third " (/ n 3))) (show-list found)',
        THIRD,
    ),
    "no. for number": (primality('"a prime no."', '"not a prime no."'), PRIME),
    "says what it adds up": (f"{TWO} (add found (+ a 1)) (add found (- b 1)) {say('{found} make {(+ a b)}')}", SUM),
    "Hindi": (primality('"ye prime hai"', '"ye prime नहीं hai"'), PRIME),
    "a reply after the word": (primality('"Prime? Yes"', '"Prime? No"'), PRIME),
    "a reply for the word": (primality('"Yes it is"', '"No, it is not"'), PRIME),
    "a slip of one letter": (parity('"posative"', '"negitive"'), named(PARITY, "positive", "negative")),
    "a slip in the denial": (parity('"divisible"', '"not divisable"'), IS_EVEN),
    "a word in two": (parity('"fizz buzz"', '"fizz"'), named(PARITY, "FizzBuzz", "Fizz")),
    "counts its list": (
        f'{ONE} {DIVIDES.format("(add found i)")} (show-list found) (say (join "How many: " (size-of found)))',
        DIVISORS,
    ),
    "says a list of digits": (f"{ONE} {DIVIDES.format('(add found i)')} (say found)", DIVISORS),
    "says a text as it grows": (
        f'{ONE} (set t "") ' + DIVIDES.format('(set t (join t (join " " i))) (say t)'),
        DIVISORS,
    ),
    "says a number before its verdict": (f"{COUNT} (say s) " + either("(= s 2)", '"prime"', '"not prime"'), PRIME),
    "types its numbers": (
        parity('(join "2 wins at " n)', '(join "At " (join n " it is 1"))'),
        named(PARITY, "2", "1"),
    ),
    "ends its label with a dash": (f'{TWO} (say (join "Sum:-" (+ a b)))', SUM),
    "clears its variable for the next round": (f"(forever (set s 0) {TWO} (set s (+ a b)) (show-var s) (wait 3))", SUM),
    "waits for a key": (f'(wait-until (key-down "space")) {TWO} (say (+ a b))', SUM[:1]),
    "a sentence that repeats the input": (f'{TWO} (say (join a (join " + " (join b (join " = " (+ a b))))))', SUM),
    "the answer before its words": (f'{TWO} (say (join (+ a b) " is the sum of your 2 numbers"))', SUM),
    "greets and says done": (f'(say "Hi, I am robot 3000") {TWO} (say (+ a b)) (say "Done in 1 step")', SUM),
    "repeats each input": (
        '(ask "a?") (set a (answer)) (say a) (ask "b?") (say (join "Got " (answer))) (say (+ a (answer)))',
        SUM,
    ),
    "says it twice": (f'{TWO} (say (+ a b)) (think (join "Yes, " (+ a b)))', SUM),
    "builds the sentence in a variable": (
        f'{TWO} (set t (join "Sum of " (join a (join " and 1 more: " (+ a b))))) (say t)',
        SUM,
    ),
    "shows its working": (f'{PRODUCT} (say (join "So far " s))) (say (join "Result: " s))', FACTORIAL),
    "numbers its steps": (f'{PRODUCT} (say (join "Step " (join i (join ": " s)))))', FACTORIAL),
    "says a step on the way": (
        f'{TWO} (set s (+ a b)) (say (join "Sum " s)) (say (join "Mean " (/ s 2)))',
        [("2\n4", "3"), ("1\n2", "1.5")],
    ),
    "picks one of its inputs": (
        f"{TWO} " + either("(> a b)", '(join a (join " beats " b))', '(join b (join " beats " a))'),
        LARGER,
    ),
    "shows a variable": (f"{TWO} (set s (+ a b)) (show-var s) (show-var a)", SUM),
    "shows a variable beside its counter": (f"{PRODUCT}) (show-var i) (show-var s)", FACTORIAL),
    "shows two variables": (f"{TWO} (set t a) (set a b) (set b t) (show-var a) (show-var b)", SWAP),
    "shows a list": (f"{ONE} (clear found) {DIVIDES.format('(add found i)')} (show-list found)", DIVISORS),
    "shows a list for one line": (
        f"{ONE} {DIVIDES.format('(add found i)')} (show-list found)",
        [("6", "1 2 3 6"), ("7", "1 7")],
    ),
    "says a row in one text": (
        f'{ONE} (set t "") ' + DIVIDES.format('(set t (join t (join i ", ")))') + ' (say (join "Divisors: " t))',
        DIVISORS,
    ),
    "says a row in sentences": (
        f'{ONE} (say (join "Divisors of " n)) ' + DIVIDES.format('(say (join i (join " divides " n)))'),
        DIVISORS,
    ),
    "says a table": (
        f'{ONE} (set i 0) (repeat 3 (change i 1) (say (join n (join " x " (join i (join " = " (* n i)))))))',
        [("2", "2\n4\n6"), ("1", "1\n2\n3")],
    ),
    "negates the other answer": (parity('(join n "is even")', '(join n "is not even")'), PARITY),
    "announces both answers": (
        '(say "Even or odd?")' + parity('"Even!"', '"Odd!"') + '(say "I love even numbers")',
        PARITY,
    ),
    "keeps the word in a variable": (
        f'{ONE} (set t "odd") (if (= (mod n 2) 0) (set t "even")) (say (join "It is " t))',
        PARITY,
    ),
    "says a sentence for yes": (parity('(join n " is even")', '(join n " isn\'t even")'), IS_EVEN),
    "says true for yes": (f"{ONE} (say (= (mod n 2) 0))", IS_EVEN),
    "gives a reason": (primality('"A prime number"', '(join "Not a prime, it has " (join s " divisors"))'), PRIME),
    "repeats its verdict": (
        f'{COUNT} (if-else (= s 2) (then (say "prime")) (else (repeat s (say "not prime"))))',
        PRIME,
    ),
    "Vietnamese": (
        primality('"là số nguyên tố"', '"ko phai so nguyen to"'),
        named(PRIME, "số nguyên tố", "không phải số nguyên tố"),
    ),
    "Chinese": (primality('(join n "是质数")', '(join n "不是质数")'), named(PRIME, "质数", "合数")),
    "Spanish": (primality('"Es primo"', '"No es un número primo"'), named(PRIME, "primo", "no primo")),
    "Portuguese": (parity('"Você caiu no par"', '"Você não caiu no par"'), named(PARITY, "par", "ímpar")),
    "French": (primality('"Il est premier"', '"Il n\'est pas premier"'), named(PRIME, "premier", "non premier")),
    "German": (primality('"eine Primzahl"', '"keine Primzahl"'), named(PRIME, "Primzahl", "nicht Primzahl")),
    "a prefix": (parity('"valid"', '"Invalid!"'), named(PARITY, "valid", "not valid")),
    "a grade that is also an article": (parity('"You got an A"', '"You got a B"'), named(PARITY, "A", "B")),
    "an accent in another place": (parity('"hoà"', '"thua"'), named(PARITY, "hòa", "thua")),
    "a decimal comma": (f"{ONE} (say (/ n 2))", [("7", "3,5"), ("4", "2")]),
    "more decimals than the bubble": (f"{ONE} (say (/ n 3))", THIRD),
    "asks for a name first": (
        f'(ask "Name?") (set name (answer)) (say (join "Hi " name)) {TWO} (say (join name (join ": " (+ a b))))',
        SUM,
    ),
    "asks for a name last": (f'{TWO} (ask "Name?") (say (join (answer) (join ", it is " (+ a b))))', SUM),
    "waits for a yes": (f'(ask "Ready?") (if (= (answer) "yes") {TWO} (say (+ a b)))', SUM),
    "asks again for ever": (f"(forever {TWO} (say-for (+ a b) 2))", SUM),
    "says it for ever": (f"{TWO} (forever (say (+ a b)))", SUM),
    "takes a line word by word": (f"{TWO} (say (+ a b))", [("2 3", "5"), ("1 1", "2")]),
    "adds to a name": (
        '(ask "Name?") (say (join "Hello " (join (answer) ", nice to meet you")))',
        [("Ann", "Hello, Ann!"), ("Bo", "Hello, Bo!")],
    ),
}

WRONG = {
    "a hidden variable against its speech": (f"{TWO} (set s (+ a b)) {say('Sum {(* a b)}')}", SUM),
    "another word that is spelt nearly alike": (
        f'{ONE} (say "julio") (if (< n 0) (say "junio"))',
        [("6", "junio")],
    ),
    "a text that is nearly right": (f'{ONE} (say (join n "s"))', [("church", "churches"), ("glass", "glasses")]),
    "a large number that is one off": (f"{ONE} (say (+ n 1))", [("5050", "5050"), ("9000", "9000")]),
    "the input is right by luck": (
        f'{ONE} (say (join "The factorial of " (join n (join " is " (* n 0)))))',
        FACTORIAL[:1],
    ),
    "no result beside the input": (
        f'{ONE} (set t "") (change i 1) (set t (letter 9 n)) (say (join n (join "! is " t)))',
        FACTORIAL[:2],
    ),
    "two answers": (f'{TWO} (say (join "The sum is " (* a b))) (say (join "The sum is " (+ a b)))', SUM),
    "a wrong answer after the right one": (f"{TWO} (set s (+ a b)) (say s) (change s 1) (say s)", SUM),
    "every operation": (f"{TWO} (say (* a b)) (say (- a b)) (say (+ a b))", SUM),
    "every number": (f"{TWO} (set i -20) (repeat 40 (change i 1) (say i))", SUM),
    "both inputs": (f"{TWO} (say a) (say b)", LARGER),
    "both words": (f'{ONE} (say "even") (say "odd")', PARITY),
    "both words in one sentence": (f'{ONE} (say "even or odd")', PARITY),
    "a verdict for each divisor": (
        f'{ONE} (say "prime") (set i 1) (repeat (- n 2) (change i 1) (if (= (mod n i) 0) (say "not prime")))',
        PRIME,
    ),
    "always prime in the end": (f'{COUNT} (if (> s 2) (say "not prime")) (say "prime")', PRIME),
    "always not prime": (f'{ONE} (say "not prime")', PRIME),
    "the opposite": (primality('"not prime"', '"prime"'), PRIME),
    "the opposite of yes": (parity('"not even"', '"even"'), IS_EVEN),
    "an item too many in front": (f"{ONE} (say 0) {DIVIDES.format('(say i)')}", DIVISORS),
    "an item too many behind": (f"{ONE} {DIVIDES.format('(say i)')} (say n)", DIVISORS),
    "an item too many in a list": (
        f"{ONE} (add found 0) {DIVIDES.format('(add found i)')} (show-list found)",
        DIVISORS,
    ),
    "a table from nought": (
        f"{ONE} (set i -1) (repeat 4 (change i 1) (say (* n i)))",
        [("2", "2\n4\n6"), ("1", "1\n2\n3")],
    ),
    "one round too many": (f"{PRODUCT} (say s)) (set s (* s (+ i 1))) (say s)", FACTORIAL),
    "a copy of the input": (f"{ONE} (show-var n)", FACTORIAL[:2]),
    "a fraction for a whole number": (f"{TWO} (say (/ a b))", [("7\n2", "3"), ("10\n3", "3")]),
    "an accent that tells answers apart": (parity('"ban"', '"ban"'), named(PARITY, "bàn", "bán")),
    "the letter case that is the task": (f"{ONE} (say n)", [("abc", "ABC"), ("x", "X")]),
    "ignores its first input": (f"{TWO} (say (+ b 0))", [("2\n3", "2"), ("5\n1", "5"), ("4\n9\n1", "4")]),
}

IN_DOUBT = {
    "a counter that goes on": (
        f"{ONE} (set i 1) (until (> i (length n)) (say i) (change i 1)) {say('xx {i}')}",
        [("cat", "3"), ("a", "1")],
    ),
    "a menu": (f'(ask "1 or 2?") (set t (answer)) {TWO} (if (= t 1) (say (* a b))) (if (= t 2) (say (+ a b)))', SUM),
    "a costume": (parity('"tick"', '"tock"').replace("say", "switch-costume"), PARITY),
    "another pi": (f"{ONE} (say (* (/ 22 7) (* n n)))", [("5", "78.54"), ("10", "314.16")]),
    "fewer decimals": (f"{ONE} (say (/ (round (/ n 0.3)) 10))", THIRD),
    "a misspelt table": (f"{ONE} (say (item days n))", [("1", "Monday"), ("2", "Wednesday")]),
    "an unknown negation": (primality('"prime"', '"xx prime"'), PRIME),
    "words for none": (f"{TWO} " + either("(= a b)", '"none"', "(- a b)"), [*MINUS[:3], ("4\n4", "0")]),
    "the wrong name": (TWO + say("Perimeter {(* a b)}"), [("2\n3", "6"), ("4\n5", "20")]),
    "a comparison the wrong way round": (compares("<", "X is greater than Y"), LARGER),
    "each input in its own words": (
        f"{TWO} (if-else (< a b) (then {say('xx {a}')} {say('yy {b}')}) (else {say('xx {b}')} {say('yy {a}')}))",
        LARGER,
    ),
    "result and input the wrong way round": (f"{PRODUCT}) {say('xx {s} is {n}')}", FACTORIAL),
    "a last word after the right value": (f"{PRODUCT} (say s)) (change s 1) {say('xx {s}')}", FACTORIAL),
    "the step is said and the result shown": (
        f"{ONE} (set s (* n 1)) (set t (/ s 3)) (show-var t) {say('xx {s}')}",
        THIRD,
    ),
    "a last word after small talk": (f'{TWO} (say (+ a b)) (ask "Sure?") {say("xx {(* a b)}")}', SUM),
    "the opposite property, rightly": (parity('"It is not odd"', '"It is odd"'), IS_EVEN),
    "the opposite property, wrongly": (parity('"It is odd"', '"It is not odd"'), IS_EVEN),
    "the opposite sign": (
        f"{ONE} " + either("(< n 0)", '"不是负数"', '"是负数"'),
        [("5", "yes"), ("-3", "no"), ("0", "yes"), ("-8", "no")],
    ),
    "one result said under both names": (
        f"{TWO} (set s (math floor (/ a b))) (set t (mod a b)) (show-var s) (show-var t)"
        f" {say('xx {s}')} {say('yy {s}')}",
        DIVISION,
    ),
    "other words": (primality('"prime"', '"composite"'), PRIME),
    "only other words": (parity('"tick"', '"tock"'), PARITY),
    "1 and 0": (f"{ONE} (say (mod n 2))", PARITY),
    "another order of questions": (f"{TWO} (say (- b a))", MINUS),
    "another order of answers": (
        f'{TWO} (say (join "Rest " (join (mod a b) (join ", times " (math floor (/ a b))))))',
        DIVISION,
    ),
    "another result too": (f'{TWO} (say (join "Sum " (+ a b))) (say (join "Result " (* a b)))', SUM),
    "a hidden variable": (f"{TWO} (set s (+ a b))", SUM),
    "a variable against its speech": (f"{TWO} (set s (+ a b)) (show-var s) (say (* a b))", SUM),
    "a loop counter": (f"{ONE} (set i 0) (until (> (* i i) n) (change i 1)) (show-var i)", [("10", "4"), ("3", "2")]),
    "inputs that were never swapped": (
        f"{TWO} (set t a) (set a t) (set t b) (set b t) (show-var a) (show-var b)",
        SWAP,
    ),
    "no end": (f"{TWO} (say (+ a b)) (until (= 1 2) (change i 1))", SUM[:1]),
}


@pytest.mark.parametrize("case", RIGHT)
def test_a_right_answer_passes_unasked(mark, case):
    assert outcome(results := mark(*RIGHT[case])) == "passed", results


@pytest.mark.parametrize("case", WRONG)
def test_a_wrong_answer_fails_unasked(mark, case):
    assert outcome(results := mark(*WRONG[case])) == "failed", [(each, each.review) for each in results]


def test_a_wrong_sentence_that_no_test_expects_is_quoted_whole(mark):
    blocks = f'{ONE} (say (join n " is even"))'
    right, wrong = mark(blocks, [("4", "4 is even"), ("7", "7 is odd")])
    assert (right.status, wrong.status) == ("AC", "WA") and 'got "7 is even"' in wrong.details


@pytest.mark.parametrize("case", IN_DOUBT)
def test_one_decision_settles_a_doubt_either_way(mark, case):
    results = mark(*IN_DOUBT[case])
    assert outcome(results) == "asked", results
    proposal = next(result.reading.proposal for result in results if result.review)
    assert outcome(mark(*IN_DOUBT[case], **proposal)) == "passed"
    assert outcome(mark(*IN_DOUBT[case], settled=True)) == "failed"


NAME = '(ask "Name?") (say (join "Hi " (answer)))'
UNTIL_ZERO = [("4\n6\n0", "10"), ("7\n0", "7"), ("1\n2\n3\n0", "6")]
TWICE = [("4", "8"), ("7", "14"), ("1", "2")]
DOUBLES = "(say (* 2 (answer)))"
READ_ELSEWHERE = {
    "at the top of a loop": (
        '(ask "First?") (until (= (answer) 0) (change s (answer)) (ask "Next?")) (say s)',
        "",
        UNTIL_ZERO,
    ),
    "after either branch": (f'(if-else (= n 0) (then (ask "n?")) (else (ask "Again, n?"))) {DOUBLES}', "", TWICE),
    "after a custom block": (f"(read) {DOUBLES}", '(define (read) (ask "n?"))', TWICE),
    "in a custom block": ('(ask "n?") (double)', f"(define (double) {DOUBLES})", TWICE),
    "in an earlier script": (
        '(broadcast "ask")',
        f'(script (when-receive "go") {DOUBLES}) (script (when-receive "ask") (ask "n?") (broadcast "Go"))',
        TWICE,
    ),
    "after a key": ('(ask "n?")', f'(script (when-key "space") {DOUBLES})', TWICE),
}


@pytest.mark.parametrize("case", READ_ELSEWHERE)
def test_a_question_is_told_from_small_talk_wherever_its_answer_is_read(mark, case):
    blocks, more, pairs = READ_ELSEWHERE[case]
    blocks = f"{NAME} {blocks}"
    assert outcome(results := mark(blocks, pairs, more=more)) == "passed", results


def test_the_flag_and_then_a_click(mark):
    results = mark('(say-for "Click me" 2)', SUM, more=f"(script (when-clicked) {TWO} (say (+ a b)))")
    assert outcome(results) == "passed"
    assert '"Cat" is clicked' in results[0].to_json()["reading"]


def test_an_animation_beside_the_answer_is_no_time_limit(mark):
    assert (
        outcome(mark(f"{TWO} (wait 3) (say (+ a b))", SUM, more="(script (flag) (forever (turn-right 5)))")) == "passed"
    )


def test_an_animation_is_not_taken_for_the_answer(mark):
    blocks = f'{ONE} (if (= (mod n 2) 1) (say-for "odd" 2)) (say-for "even" 2)'
    assert outcome(mark(blocks, PARITY, more="(script (flag) (forever (next-costume) (wait 0.3)))")) == "failed"


def test_the_teacher_is_asked_about_the_verdict_and_not_the_closing_remark(mark):
    blocks = f'{ONE} (if-else (= (mod n 2) 0) (then (say "evenish") (say "Hurray")) (else (say "xx") (say "Alas")))'
    assert '"evenish" seems to mean "even"' in mark(blocks, PARITY)[0].review


def test_any_order_frees_the_order_and_not_the_items(mark):
    downwards = f"{ONE} (set i n) (repeat n (if (= (mod n i) 0) (say i)) (change i -1))"
    assert outcome(mark(downwards, DIVISORS)) == "failed"
    assert outcome(mark(downwards, DIVISORS, toml="any_order = true")) == "passed"
    assert outcome(mark(f"{downwards} (say 1)", DIVISORS, toml="any_order = true")) == "failed"


def test_a_fault_costs_only_its_points_and_the_answer_is_marked_in_its_sentence(mark):
    results = mark(f'{TWO} (say (join "With " (join a (join " it is " (math abs (+ a b))))))', SUM)
    assert [result.status for result in results] == ["AC", "AC", "AC", "WA"]
    assert results[3].details == 'Wrong Answer in line 1: expected "-7", got "7"'
    ((text, ((start, end),), _),) = results[3].reading.shown
    assert (text, start, end) == ("With -1 it is 7", 14, 15)


def test_the_teacher_can_point_at_any_place_that_is_offered(mark):
    blocks = f'{TWO} (set s (- a b)) (say (join "Sum " (join (+ a b) (join ", sum " (* a b)))))'
    places = mark(blocks, SUM)[1].reading.places
    for pairs, value in ((SUM, "14"), (MINUS, "6")):
        (place,) = (place for place in places if place.value == value)
        assert outcome(mark(blocks, pairs, place=[place.key])) == "passed"


@pytest.mark.parametrize(
    ("blocks", "pairs", "opcode"),
    [
        (f'(ask "Name?") (say (answer)) {TWO} (think (* a b)) (say-for "Bye" 1)', SUM, "looks_think"),
        (f'{TWO} (say "Well") (ask (join (* a b) ". More?")) (say "Bye")', SUM, "sensing_askandwait"),
        (f'{TWO} (change s (* a b)) (show-var s) (say "Bye")', SUM, "data_changevariableby"),
        (
            f"{ONE} {DIVIDES.format('(add found i)')} (replace found 2 0) (show-list found) (set i 0)",
            DIVISORS,
            "data_replaceitemoflist",
        ),
    ],
)
def test_the_debugger_follows_the_reading(mark, blocks, pairs, opcode):
    result = mark(blocks, pairs)[0]
    replay = OpenPoint.of(mark.job, mark.job.points[0], result).record(lambda share: None)
    found = {
        block.id: block for sprite in mark.job.project.sprites for script in sprite.scripts for block in script.walk()
    }
    assert (found[replay.fault.block.id].opcode, replay.fault.got) == (opcode, result.output[result.line - 1])


def test_readings_and_questions_are_translated(mark, pseudo_language):
    for case in IN_DOUBT.values():
        for result in mark(*case)[:2]:
            texts = [result.review or "", result.reading.description, *(each.name for each in result.reading.places)]
            # All that is the pupil's own stands in quotes.
            assert english_in(re.sub('"[^"]*"', "", " ".join(map(translated, texts)))) == []


# For each task: its tests, how many numbers it asks for, the blocks that leave the result in s, and slips of those.
TASKS = [
    (SUM, "ab", "(set s (+ a b))", ["(set s (* a b))", "(set s (+ a a))", "(set s (+ (+ a b) 1))", "(set s b)"]),
    (LARGER, "ab", "(set s a) (if (> b a) (set s b))", ["(set s a) (if (< b a) (set s b))", "(set s a)"]),
    (
        FACTORIAL,
        "n",
        "(set s 1) (set i 0) (repeat n (change i 1) (set s (* s i)))",
        ["(set s 0) (set i 0) (repeat n (change i 1) (set s (* s i)))", "(set s n)", "(set s (* n (- n 1)))"],
    ),
    (
        PARITY,
        "n",
        '(if-else (= (mod n 2) 0) (then (set s "even")) (else (set s "odd")))',
        ['(if-else (= (mod n 2) 1) (then (set s "even")) (else (set s "odd")))', '(set s "even")'],
    ),
]
CHATTER = [
    '"Hello!"',
    '"I am robot 24"',
    '"Give me 2 numbers, like 5 and 7"',
    '"Even or odd, I can tell"',
    '"Xin chào 1"',
]
SENTENCES = [
    "s",
    '(join "The answer is " s)',
    '(join s " is what I get")',
    '(join "For " (join {0} (join " I get " s)))',
    '(join "Task 1, level 120: " (join s (join " for " {0})))',
    '(join {0} (join " → " s))',
    '(join "答案是" (join s "。"))',
]


@st.composite
def wrapped_programs(draw):
    pairs, names, right, slips = draw(st.sampled_from(TASKS))
    work = draw(st.sampled_from([right] * len(slips) + slips))
    chatter = st.lists(st.sampled_from(CHATTER), max_size=2).map(lambda texts: " ".join(f"(say {t})" for t in texts))
    blocks = [draw(chatter), draw(st.sampled_from(["", '(ask "Your name?") (say (join "Hi " (answer)))']))]
    for name in names:
        echo = draw(st.sampled_from(["", f"(say {name})", f'(say-for (join "You typed " {name}) 2)']))
        blocks.append(f'(ask "{name}?") (set {name} (answer)) {echo}')
    blocks += [work, f"(say {draw(st.sampled_from(SENTENCES)).format(draw(st.sampled_from(names)))})", draw(chatter)]
    blocks.append(draw(st.sampled_from(["", '(ask "Did you like it?")'])))
    body = " ".join(blocks)
    return f"(forever {body})" if draw(st.booleans()) else body, pairs, work == right


@settings(max_examples=60, suppress_health_check=list(HealthCheck))
@given(wrapped_programs())
def test_no_wrapping_fails_a_right_program_or_passes_a_wrong_one(mark, program):
    blocks, pairs, is_right = program
    assert (outcome(mark(blocks, pairs)) == "passed") == is_right
