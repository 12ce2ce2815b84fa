"""The teacher's corrections of which file is whose."""

import json

from scratch_judge_gui.classroom.store.database import Database
from scratch_judge_gui.classroom.store.history import UndoStep
from scratch_judge_gui.messages import JudgeError


def place(step: UndoStep, file: str, cell: tuple[str, str] | None, *, shared: bool = False) -> None:
    """Makes the file the one that counts for a pupil and a problem, or for nobody."""
    database = step.database
    if (found := database.one("SELECT id FROM files WHERE name = ?", file)) is None:
        raise JudgeError(f"This class has no file {file}.")
    number = found["id"]
    step.change("files", {"id": number}, placed=True)
    own: list[int] = []
    for row in database.run("SELECT * FROM hand_ins"):
        key, others = {"pupil": row["pupil"], "problem": row["problem"]}, json.loads(row["others"])
        if (row["pupil"], row["problem"]) == cell:
            own = [other for other in (row["file"], *others) if other not in (None, number)]
        elif row["file"] == number and not shared:
            step.change("hand_ins", key, file=None, note="", chosen=True, refusal="")
        elif number in others and not shared:
            step.change("hand_ins", key, others=json.dumps([other for other in others if other != number]))
    if cell:
        note = f"The teacher chose this one of {len(own) + 1} files." if own else ""
        key = {"pupil": cell[0], "problem": cell[1]}
        step.change("hand_ins", key, file=number, others=json.dumps(own), note=note, chosen=True, refusal="")


def unmatched_files(database: Database) -> tuple[str, ...]:
    with database.transaction(writes=False), database.decoding():
        held = {
            n for file, others in database.run("SELECT file, others FROM hand_ins") for n in (file, *json.loads(others))
        }
        return tuple(name for number, name in database.run("SELECT id, name FROM files") if number not in held)
