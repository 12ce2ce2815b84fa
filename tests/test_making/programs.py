"""Small solutions, and descriptions of their input."""


def script(blocks):
    data = "".join(f"(var {name} 0) " for name in "nabri")
    return f"{data} (list items) (sprite Cat (script (flag) {blocks}))"


def ask(*names):
    return "".join(f'(ask "{name}?") (set {name} (answer)) ' for name in names)


NUMBERS = '[[inputs]]\nname = "n"\nwhole = [1, 300]\n[[inputs]]\nwhole = [-100, 100]\ntimes = "n"\n'
ONE_NUMBER = "[[inputs]]\nwhole = [1, 100]\n"
AS_TEACHER = '[check]\ncompare = "answer"\n'
_LARGER = '(ask "next?") (if (> (answer) r) (set r (answer)))'
LARGEST = script(f"{ask('n', 'r')} (repeat (- n 1) {_LARGER}) (say r)")
FROM_ZERO = script(f"{ask('n')} (set r 0) (repeat n {_LARGER}) (say r)")
POSITIVE = [("3\n1\n5\n2", "5"), ("2\n7\n4", "7")]
