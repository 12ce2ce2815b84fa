"""Small games, and a way to judge one with a behaviour.py that is given as text."""

import textwrap

from scratch_judge_gui import judge
from scratch_judge_gui.messages import Reader, translated
from scratch_judge_gui.testing.facts import GameFacts
from tests.pseudo import english_in

BOX = '(costume box :width 20 :height 20 :fill "#ff0000")'

WALK = f"""
(var score 0) (list bag "apple" 2)
(sprite Cat :x -100 {BOX}
  (script (flag) (forever (if (key-down "right arrow") (change-x 10))))
  (script (when-clicked) (change score 1)))
(sprite Cake :x 100 {BOX})
"""


def write_behaviour(folder, code):
    """The code starts on line 2."""
    folder.mkdir(exist_ok=True)
    text = "from scratch_judge_gui.testing import *\n" + textwrap.dedent(code).lstrip("\n")
    (folder / "behaviour.py").write_text(text, encoding="utf-8")
    return folder


def start_judging(build_project, tmp_path, code, game=WALK, **options):
    return judge(project_file=build_project(game), test_folder=write_behaviour(tmp_path / "tests", code), **options)


def messages(result, kind):
    return [entry.message for entry in result.log if entry.kind == kind]


def english_of(results, *own_texts):
    """Under the pseudo-language: the words that a teacher or a pupil would still read in English."""
    texts = []
    for result in results:
        facts = GameFacts.of(result.facts)
        texts += result.details, result.review or "", facts.reading, *(entry.message for entry in result.log)
        texts += (facts.cause.title, facts.cause.message) if facts.cause else ()
    shown = (translated(text, reader) for text in texts for reader in (Reader.TEACHER, Reader.PUPIL))
    return {word for text in shown for word in english_in(text, *own_texts)}


def notes(result):
    """The comments that the test itself made, each of which starts with #."""
    return [message[1:] for message in messages(result, "comment") if message.startswith("#")]
