"""Measures the letters of Scratch's fonts that are not bundled, and writes stage/svg/letter_boxes.py.

python -m tools.letter_boxes PATH/node_modules/scratch-render-fonts/src
"""

import sys
import textwrap
from pathlib import Path

from scratch_judge_gui.stage.svg import letter_boxes
from scratch_judge_gui.stage.svg.letters import NO_LETTER, box_of

FILES = {
    "Handwriting": "handlee-regular.ttf",
    "Marker": "Knewave.ttf",
    "Curly": "Griffy-Regular.ttf",
    "Pixel": "Grand9K-Pixel.ttf",
    "Scratch": "Scratch.ttf",
}
LETTERS = range(ord(" "), ord("ÿ") + 1)
UNITS = 200
HEAD = f'''"""The size of each Latin-1 letter in Scratch's fonts that have stand-ins. tools/letter_boxes.py writes this.

A letter has its left, right, bottom and top edges, and its advance. A dash stands for one that the font lacks.
"""

FIRST_LETTER = {LETTERS[0]}
UNITS_IN_AN_EM = {UNITS}
LETTER_BOXES = {{
'''


def main(folder: Path) -> None:
    text = HEAD
    for family, file in FILES.items():
        boxes = (box_of(chr(code), str(folder / file)) for code in LETTERS)
        words = " ".join(
            "-" if box == NO_LETTER else ",".join(str(round(side * UNITS)) for side in box) for box in boxes
        )
        lines = textwrap.fill(words, 120, initial_indent=" " * 8, subsequent_indent=" " * 8, break_on_hyphens=False)
        text += f'    "{family}": """\n{lines}\n    """,\n'
    Path(letter_boxes.__file__).write_text(text + "}\n", encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
