"""A block that a stored result names reads as the editor would show it, in the reader's language."""

import pytest

from scratch_judge_gui.messages import from_data, speaking, to_data, translated
from scratch_judge_gui.project import Block, load_project
from scratch_judge_gui.project.block_messages import block_message
from scratch_judge_gui.project.labels import LABELS, describe
from tests.pseudo import PseudoLanguage

SCRIPTS = """
(script (flag) (add output (+ a (* b 2))) (say "{hello} (you)") (if-else (not (< a 1)) (then (stop all)) (else)))
(script (when-key "up arrow") (go-to "_mouse_") (jump 1 a))
(define (jump high far) (say high))
"""


@pytest.fixture
def blocks(build_project):
    project = load_project(build_project(f"(var a) (var b) (list output) (sprite Cat {SCRIPTS})"))
    return [block for script in project.sprites[1].scripts for block in script.walk()]


def test_it_reads_as_the_label_does_in_either_language(blocks):
    for block in [*blocks, *(Block("", opcode) for opcode in (*LABELS, "not_scratch"))]:
        with speaking(PseudoLanguage()):
            stored, in_pseudo = from_data(to_data(block_message(block))), describe(block)
        assert stored == describe(block)
        assert translated(stored, language=PseudoLanguage()) == in_pseudo


def test_a_long_line_loses_its_innermost_blocks(blocks):
    adding = next(block for block in blocks if block.opcode == "data_addtolist")
    assert block_message(adding, 30) == "add ((a) + (…)) to [output]"
