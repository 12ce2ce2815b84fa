import pytest

from scratch_judge_gui import judge
from scratch_judge_gui.project.labels import describe, find_block
from scratch_judge_gui.replay import BehaviourReplay, FaultKind
from scratch_judge_gui.resources import EXAMPLES
from scratch_judge_gui.workers.codec import decode, encode
from tests.testing.support import BOX, notes, start_judging

GAME = f"""
(var roll 0) (var hits 0) (sprite Cake {BOX})
(sprite Cat :x -100 {BOX}
  (script (flag) (ask "Ready?") (forever
    (set roll (random 1 1000000))
    (if (key-down "right arrow") (change-x 7))
    (if (touching "Cake") (change hits 1) (set roll 0) (set-x -100)))))
"""

CODE = """
    @Test("t", Test.ASYNCH(10))
    def start():
        game.green_flag()
        on.asked(lambda: game.answer("yes"))
        on.after(1)(lambda: game.key_down("right arrow"))
        on.touch("Cat", "Cake")(lambda: ok(True, "touched"))

        @on.changed("hits")
        def hit(hits):
            if hits == 3:
                comment(f"#{game.variable('roll')}")
                ok(False, "Three hits")
"""


@pytest.fixture
def marked(build_project, tmp_path):
    run = start_judging(build_project, tmp_path, CODE, GAME)
    (result,) = run.wait()
    (tmp_path / "tests" / "behaviour.py").unlink()
    return run.job, result


def test_it_stands_at_the_very_block_at_which_the_test_failed(marked):
    job, result = marked
    replay = BehaviourReplay(job.project_content, job.run_settings(), decode(encode(result)))
    assert (replay.fault.kind, replay.fault.message) == (FaultKind.TEST, "Wrong Answer: Three hits")
    variables = {row.name: (row.text, row.changed) for row in replay.view().variables}
    assert variables == {"roll": (notes(result)[0], False), "hits": ("3", True)}


def test_the_log_is_on_the_timeline(marked):
    job, result = marked
    replay = BehaviourReplay(job.project_content, job.run_settings(), result)
    marks = [mark for mark in replay.overview().marks if mark.kind != "comment"]
    assert [mark.kind for mark in marks] == ["action", "action", "question", "action", "pass", "pass", "pass", "fail"]
    replay.seek(marks[3].position)
    assert (marks[3].text, replay.view().seconds, replay.view().at_frame_end) == ("Hold right arrow", 1, True)


def test_a_test_that_never_played_a_frame_still_opens(build_project, tmp_path):
    run = start_judging(build_project, tmp_path, 'Test("t", ABORT)')
    replay = BehaviourReplay(run.job.project_content, run.job.run_settings(), run.wait()[0])
    assert (replay.fault.block, replay.view().position) == (None, 0)


@pytest.mark.parametrize(
    ("project", "sprite", "words"), [("wrong-way", "Cat", ""), ("endless-cake", "Cake", "change [score]")]
)
def test_a_failed_check_blames_what_it_looked_at_and_no_bystander(project, sprite, words):
    run = judge(project_file=EXAMPLES / "cake-chase" / f"{project}.sb3", test_folder=EXAMPLES / "cake-chase" / "tests")
    (result,) = [each for each in run.wait() if each.status != "AC"]
    block = BehaviourReplay(run.job.project_content, run.job.run_settings(), result).fault.block
    owner = run.job.project.sprites[block.sprite]
    assert owner.name == sprite
    assert describe(find_block(owner, block.id)).startswith(words)
