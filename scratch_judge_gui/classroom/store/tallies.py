"""What a class as a whole got wrong."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from scratch_judge_gui.classroom.model import Pupil, WrongAnswer
from scratch_judge_gui.classroom.store.marks import Cell
from scratch_judge_gui.judging import Status


def count_passes(cells: Iterable[Cell], point_ids: Iterable[int]) -> dict[int, tuple[int, int]]:
    passed, judged = Counter[int](), Counter[int]()
    for cell in cells:
        judged.update(result.id for result in cell.mark.results)
        passed.update(result.id for result in cell.mark.results if result.status is Status.AC)
    return {number: (passed[number], judged[number]) for number in sorted({*judged, *point_ids})}


def group_wrong_answers(cells: Iterable[Cell], point_id: int | None) -> list[WrongAnswer]:
    groups: dict[tuple[int, int | None, str | None, str], list[Pupil]] = defaultdict(list)
    details: dict[object, str] = {}
    for cell in cells:
        for row in cell.rows:
            if row["status"] == Status.WA and point_id in (None, row["point"]):
                key = row["point"], row["line"], row["said"], "" if row["line"] else row["details"]
                groups[key].append(cell.mark.hand_in.pupil)
                details.setdefault(key, row["details"])
    answers = [WrongAnswer(*key[:3], details[key], tuple(pupils)) for key, pupils in groups.items()]
    return sorted(answers, key=lambda answer: (-len(answer.pupils), answer.point_id))
