import pytest

from scratch_judge_gui import judge
from scratch_judge_gui.project.labels import describe, find_block
from scratch_judge_gui.replay import FaultKind
from scratch_judge_gui.replay.remote.protocol import OpenPoint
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


def replay_of(job, result):
    point = next(point for point in job.points if point.id == result.id)
    return decode(encode(OpenPoint.of(job, point, result))).record(lambda share: None)


@pytest.fixture
def marked(build_project, tmp_path):
    run = start_judging(build_project, tmp_path, CODE, GAME)
    (result,) = run.wait()
    (tmp_path / "tests" / "behaviour.py").unlink()
    return run.job, result


def test_it_stands_at_the_block_at_which_the_test_failed_with_the_log_on_the_timeline(marked):
    job, result = marked
    replay = replay_of(job, result)
    assert (replay.fault.kind, replay.fault.message) == (FaultKind.TEST, "Wrong Answer: Three hits")
    variables = {row.name: (row.text, row.changed) for row in replay.view().variables}
    assert variables == {"roll": (notes(result)[0], False), "hits": ("3", True)}
    marks = [mark for mark in replay.overview().marks if mark.kind != "comment"]
    assert [mark.kind for mark in marks] == ["action", "action", "question", "action", "pass", "pass", "pass", "fail"]
    replay.seek(marks[3].position)
    assert (marks[3].text, replay.view().seconds, replay.view().at_frame_end) == ("Hold right arrow", 1, True)


def test_a_test_that_never_played_a_frame_still_opens(build_project, tmp_path):
    run = start_judging(build_project, tmp_path, 'Test("t", ABORT)')
    replay = replay_of(run.job, run.wait()[0])
    assert (replay.fault.block, replay.view().position) == (None, 0)


@pytest.mark.parametrize(
    ("project", "sprite", "words"), [("wrong-way", "Cat", ""), ("endless-cake", "Cake", "change [score]")]
)
def test_a_failed_check_blames_what_it_looked_at_and_no_bystander(project, sprite, words):
    run = judge(project_file=EXAMPLES / "cake-chase" / f"{project}.sb3", test_folder=EXAMPLES / "cake-chase" / "tests")
    (result,) = [each for each in run.wait() if each.status != "AC"]
    block = replay_of(run.job, result).fault.block
    owner = run.job.project.sprites[block.sprite]
    assert owner.name == sprite
    assert describe(find_block(owner, block.id)).startswith(words)


def test_the_tested_sprite_is_placed_at_every_moment():
    run = judge(project_file=EXAMPLES / "cake-chase/wrong-way.sb3", test_folder=EXAMPLES / "cake-chase/tests")
    replay = replay_of(run.job, next(each for each in run.wait() if each.status != "AC"))
    at_the_failure = replay.view().places[0]
    replay.seek(0)
    at_the_start = replay.view().places[0]
    assert run.job.project.sprites[at_the_failure.owner.sprite].name == "Cat"
    assert at_the_start.owner == at_the_failure.owner and at_the_start[1:3] != at_the_failure[1:3]
    assert decode(encode(replay.view())) == replay.view()
