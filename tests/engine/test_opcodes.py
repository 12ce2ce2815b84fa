from pathlib import Path

import pytest

from scratch_judge_gui.engine import Event, play

# Every block and hat of the official VM 15.1 and of the extensions that it ships.
OPCODES = Path(__file__).with_name("opcodes.txt").read_text().split()


@pytest.mark.parametrize("opcode", OPCODES)
def test_every_block_of_scratch_is_known(machine_for, opcode):
    machine = machine_for(f"(sprite Cat (script ({opcode})) (script (flag) ({opcode})))", skip_unknown=True)
    play(machine, 0.1)
    assert machine.skipped == {}


def test_a_block_that_scratch_lacks_is_not_known(machine_for):
    machine = machine_for("(script (flag) (looks_sparkle))", skip_unknown=True)
    play(machine, 0.1)
    assert list(machine.skipped) == ["looks_sparkle"]


def test_a_makey_makey_is_the_keyboard(run):
    keys = [Event(3, "left arrow", down=True), Event(5, "left arrow", down=False), Event(6, "w", down=True), Event(9)]
    source = """(script (makeymakey_whenMakeyKeyPressed :KEY "LEFT") (say "left"))
                (script (makeymakey_whenCodePressed :SEQUENCE "LEFT w") (say "code"))"""
    assert [speech["text"] for speech in run(source, events=keys)["said"]] == ["left", "code"]
