"""Rubrics for a teacher to start from."""

from scratch_judge_gui.analysis.thinking import SKILLS
from scratch_judge_gui.messages import tr, translated
from scratch_judge_gui.rubric.model import ByEye, Has, Item, Rubric, Thinking


def starting_rubrics() -> dict[str, Rubric]:
    """By title, in the window's language. Once one is saved, its words are the teacher's own."""
    loop = Item(tr("Uses a loop"), Has("loops"), 2)
    condition = Item(tr("Decides with an if"), Has("conditions"), 2)
    sprites = Item(tr("Has two sprites or more"), Has("sprites", 2), 2)
    score = Item(tr("Keeps a score in a variable"), Has("variables"), 2)
    ideas = Item(
        tr("Own ideas"), ByEye((tr("Follows the example"), tr("Some ideas of their own"), tr("Surprising"))), 4
    )
    works = ByEye((tr("Not yet"), tr("Partly"), tr("Mostly"), tr("Fully")))
    story = (
        sprites,
        Item(tr("Sprites take turns by messages"), Has("messages"), 2),
        Item(tr("The scene changes"), Has("backdrops", 2), 2),
        Item(tr("A sprite changes costume"), Has("costumes", 2), 2),
        Item(tr("Plays a sound"), Has("sounds"), 2),
        Item(tr("Has a beginning, a middle and an end"), works, 6),
        ideas,
    )
    game = (
        sprites,
        loop,
        condition,
        score,
        Item(tr("The player is in control"), Thinking(("interactivity",), 2), 2),
        Item(tr("Can be played to the end"), works, 6),
        ideas,
    )
    quiz = (
        Item(tr("Asks a question"), Has("block:sensing_askandwait"), 2),
        Item(tr("Uses the answer"), Has("block:sensing_answer"), 2),
        condition,
        score,
        Item(tr("Keeps its questions in a list"), Has("lists"), 2),
        Item(tr("Tells right answers from wrong ones"), works, 6),
        ideas,
    )
    drawing = (
        Item(tr("Draws with the pen"), Has("block:pen_penDown"), 2),
        Item(tr("Erases the old drawing"), Has("block:pen_clear"), 2),
        loop,
        Item(tr("Has a block of its own"), Has("custom blocks"), 2),
        Item(tr("That block takes an input"), Has("custom blocks with inputs"), 2),
        Item(tr("Draws what was asked for"), works, 6),
        ideas,
    )
    thinking = tuple(Item(translated(skill.name).capitalize(), Thinking((key,)), 3) for key, skill in SKILLS.items())
    return {
        tr("Story"): Rubric(story),
        tr("Game"): Rubric(game),
        tr("Quiz"): Rubric(quiz),
        tr("Pen drawing"): Rubric(drawing),
        tr("Computational thinking"): Rubric(thinking),
    }
