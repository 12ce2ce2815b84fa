"""The layouts that learning platforms and contest judges make. Each reader gives nothing for another's layout."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from scratch_judge_gui.classroom.intake.claims import Claim, ProblemNames, clues_in, name_key, named_pupil, stem_of
from scratch_judge_gui.classroom.model import Pupil
from scratch_judge_gui.messages import Message

MOODLE, CANVAS = "Moodle", "Canvas"

Reader = Callable[[Sequence[str], ProblemNames], list[Claim]]

_MOODLE = re.compile(r"(?P<name>.*?)(?:_(?P<id>\d+))?__?assignsubmission_[a-z]+_?(?P<rest>.*)")
# The name has a space or is not ASCII, which tells it from a folder such as "pupil_01_maze".
_MOODLE_TRANSLATED = re.compile(r"(?P<name>(?=[^_]*[^!-~])[^_]+)_(?P<id>\d+)_(?P<rest>\D.*)")
_CANVAS = re.compile(
    r"(?:(?:LATE_|late_)?anon_(?P<anonymous>[A-Za-z\d]{5})|(?P<name>[^\sA-Z.]*?)(?:_LATE|_late)?_(?P<id>[1-9]\d*))"
    r"_(?:(?P<upload>[1-9]\d{0,17})_(?P<rest>.+)|(?:link|text)\.html)"
)
_THEMIS_DROP = re.compile(r"(?P<number>\d{0,18})\[(?P<name>[^]]+)\]\[(?P<task>[^]]+)\]\.\w+")
_NUMBERED = re.compile(r"(?P<word>\D+?) ?(?P<number>\d{1,4})|(?P<number_first>\d{1,4})\.? \D+")
_VERSION_WORD = re.compile(r"ver[sz]|wersj|верси|версі|版本|バージョン|버전|phiên bản|sürüm|έκδοση|גרסה|إصدار", re.I)
_CANVAS_LATE = re.compile(r"(?:^|_)(?:LATE|late)_(?:anon_|\d)")
_UPLOADED_AGAIN = re.compile(r"-\d{1,3}$")
# What Moodle calls everyone while marking is anonymous.
_ANONYMOUS = re.compile(
    r"participante?|partecipante|teilnehmer ?/?in|teilnehmer|deelnemer|deltagare|deltager|deltaker|osallistuja"
    r"|uczestnik|účastník|résztvevő|katılımcı|участник|учасник|参加者|参与者|參與者|참여자|người tham gia",
    re.IGNORECASE,
)
_SUBMITTED = "submitted files"


class MoodleName(NamedTuple):
    """What Moodle put before a file. The number holds for that assignment only."""

    name: str
    number: str

    def is_anonymous(self, pupil: Pupil) -> bool:
        return pupil.name == f"{self.name} {self.number}" or bool(_ANONYMOUS.fullmatch(self.name))


class CanvasName(NamedTuple):
    """What Canvas put before a file. An anonymous pupil has no name and no number."""

    name: str
    number: str
    upload: str


def moodle_name(file: str) -> MoodleName | None:
    parts = file.split("/")
    matches = (*map(_MOODLE.fullmatch, parts), *map(_MOODLE_TRANSLATED.fullmatch, parts[:-1]))
    found = next((each for each in matches if each and each["id"]), None)
    return MoodleName(found["name"].replace("_", " ").strip(), found["id"]) if found else None


def canvas_name(file: str) -> CanvasName | None:
    found = next(filter(None, map(_CANVAS.fullmatch, file.split("/"))), None)
    return CanvasName(found["name"] or "", found["id"] or "", found["upload"] or "") if found else None


def is_late_in_canvas(file: str) -> bool:
    return any(_CANVAS.fullmatch(part) and _CANVAS_LATE.search(part) for part in file.split("/"))


def moodle(files: Sequence[str], names: ProblemNames) -> list[Claim]:
    if claims := _moodle(files, names, _MOODLE):
        return claims
    claims = _moodle([file for file in files if "/" in file], names, _MOODLE_TRANSLATED, in_folders=True)
    return claims if _is_most(claims, files) and _ids_are_unique(claims) else []


def _moodle(
    files: Sequence[str], names: ProblemNames, pattern: re.Pattern[str], in_folders: bool = False
) -> list[Claim]:
    by_problem: defaultdict[str | None, list[Claim]] = defaultdict(list)
    for file in files:
        parts = file.split("/")
        for at, part in enumerate(parts[:-1] if in_folders else parts):
            if found := pattern.fullmatch(part):
                name, number = found["name"].replace("_", " ").strip(), found["id"] or ""
                pupil = Pupil(f"moodle:{number}", name or number, number) if number else named_pupil(name or part)
                own = [found["rest"], *parts[at + 1 :]]
                outer = names.telling(parts[:at])
                by_problem[names.named_by(outer)].append(Claim(file, pupil, (*clues_in(own), *outer)))
                break
    return _across_assignments(list(map(_numbered_if_anonymous, by_problem.values())))


def _numbered_if_anonymous(claims: list[Claim]) -> list[Claim]:
    """In any language, anonymous marking gives everyone the same name."""
    pupils = {claim.pupil for claim in claims if claim.pupil.platform_id}
    names = {pupil.name for pupil in pupils}
    is_one_name = len(names) == 1 and len(pupils) > (2 if " " in min(names) else 1)
    numbered = {
        pupil: replace(pupil, name=f"{pupil.name} {pupil.platform_id}", is_anonymous=True)
        for pupil in pupils
        if is_one_name or _ANONYMOUS.fullmatch(pupil.name)
    }
    return [replace(claim, pupil=numbered.get(claim.pupil, claim.pupil)) for claim in claims]


def _across_assignments(downloads: list[list[Claim]]) -> list[Claim]:
    """Moodle numbers a pupil anew in each assignment, so only a name that nobody shares can join several downloads."""
    claims = [claim for download in downloads for claim in download]
    shared: set[str] = set()
    for download in downloads:
        counts = Counter(pupil.name for pupil in {claim.pupil for claim in download})
        shared |= {name for name, count in counts.items() if count > 1}
    first: dict[str, Pupil] = {}
    return [
        claim if claim.pupil.name in shared else replace(claim, pupil=first.setdefault(claim.pupil.name, claim.pupil))
        for claim in claims
    ]


def canvas(files: Sequence[str], names: ProblemNames) -> list[Claim]:
    claims = []
    for file in files:
        parts = file.split("/")
        for at, part in enumerate(parts):
            is_file = at == len(parts) - 1 or part.lower().endswith(".zip")
            if is_file and (found := _CANVAS.fullmatch(part)):
                if code := found["anonymous"]:
                    pupil = Pupil(f"canvas:anon_{code}", f"anon_{code}")
                else:
                    pupil = Pupil(f"canvas:{found['id']}", found["name"] or found["id"], found["id"])
                own = [found["rest"] or "", *parts[at + 1 :]]
                clues = (*(_as_uploaded(clue, names) for clue in clues_in(own)), *names.telling(parts[:at]))
                claims.append(Claim(file, pupil, clues, int(found["upload"] or 0)))
                break
    return claims if _is_most(claims, files) and _ids_are_unique(claims) else []


def _as_uploaded(stem: str, names: ProblemNames) -> str:
    """Canvas calls a second "task2" "task2-1". But the number of "task-2" or of a problem "1-2" is the pupil's own."""
    while (again := _UPLOADED_AGAIN.search(stem)) and not any(
        start < again.start() < end for _, start, end in names.mentions(stem)
    ):
        if not names.mentions(first := stem[: again.start()]):
            break
        stem = first
    return stem


def themis_drop(files: Sequence[str], names: ProblemNames) -> list[Claim]:
    claims = [
        Claim(file, named_pupil(found["name"]), (found["task"],), int(found["number"] or 0), found["task"])
        for file in files
        if (found := _THEMIS_DROP.fullmatch(file.rpartition("/")[2]))
    ]
    return claims if _is_most(claims, [file for file in files if not file.endswith(".log")]) else []


def teams(files: Sequence[str], names: ProblemNames) -> list[Claim]:
    """Below its root, each path is pupil, assignment, perhaps a version, and the file."""
    paths = [file.split("/") for file in files]
    roots = Counter(root for parts in paths if (root := _teams_root(parts, names)) is not None)
    if not roots:
        return []
    depth = len(roots.most_common(1)[0][0])
    claims = []
    for file, parts in zip(files, paths, strict=True):
        if tuple(parts[:depth]) in roots and len(parts) > depth + 1:
            name, *own = parts[depth:]
            task = own[0] if len(own) > 1 else ""
            version = _version_number(own[1]) if len(own) > 2 else None
            own = own if version is None else [own[0], *own[2:]]
            claims.append(Claim(file, named_pupil(name), (task, *clues_in(own)), version or 0, task))
    # In "9A/Pupil One/Version 2", what stands where Teams has the pupil is only a wrapping folder.
    is_marked = any(_SUBMITTED in map(str.casefold, root) or " - " in "".join(root[-2:-1]) for root in roots)
    is_wrapper = len({claim.pupil for claim in claims}) == 1 and not any(names.is_problem(each.task) for each in claims)
    if not is_marked:
        return [] if is_wrapper else claims
    # A pupil who has only drafts gets a row too, as one with an empty folder does.
    teams = {root[:-1] for root in roots if len(root) > 1 and " - " in root[-2]}
    present = {claim.pupil.name for claim in claims}
    return claims + [
        Claim("/".join(parts[: depth + 1]) + "/", named_pupil(parts[depth]), ())
        for parts in paths
        if len(parts) > depth + 1 and tuple(parts[: depth - 1]) in teams and parts[depth].strip() not in present
    ]


def _teams_root(parts: list[str], names: ProblemNames) -> tuple[str, ...] | None:
    folders = [part.casefold() for part in parts[:-1]]
    if _SUBMITTED in folders:
        return tuple(parts[: folders.index(_SUBMITTED) + 1])
    for at, folder in enumerate(parts[2:-1], 2):
        if _version_number(folder) is None or names.is_problem(folder) or names.is_problem(parts[at - 2]):
            continue
        # Every fixed name is translated, but the top folder is always "<team> - <student work>".
        if _VERSION_WORD.search(folder) or (at >= 4 and " - " in parts[at - 4]):
            return tuple(parts[: at - 2])
    return None


def _version_number(folder: str) -> int | None:
    found = _NUMBERED.fullmatch(folder)
    return int(found["number"] or found["number_first"]) if found else None


def _contest(root: str) -> Reader:
    """Themis, LemonLime and Cena keep a folder for each contestant in `root`, and the tests beside it."""

    def read(files: Sequence[str], names: ProblemNames) -> list[Claim]:
        paths = [file.split("/") for file in files]
        roots = {
            tuple(parts[: at + 1]) for parts in paths for at, part in enumerate(parts[:-2]) if part.lower() == root
        }
        top = min(roots, key=len, default=())
        # A pupil may keep a folder of that name too, but then it is one of many, or other pupils' work lies beside it.
        outside = [parts for parts in paths if tuple(parts[: len(top)]) != top and len(parts) > len(top) - 1]
        if not top or any(_is_other_pupil(parts, len(top)) for parts in outside):
            return []
        claims = []
        for file, parts in zip(files, paths, strict=True):
            if tuple(parts[: len(top)]) == top and len(parts) > len(top) + 1 and parts[-1].lower() != "result.xml":
                name, *own = parts[len(top) :]
                task = own[0] if len(own) > 1 else stem_of(own[0])
                claims.append(Claim(file, named_pupil(name), clues_in(own), task=task))
        return claims

    return read


def _is_other_pupil(parts: list[str], depth: int) -> bool:
    return parts[-1].lower().endswith(".sb3") and len(parts) > 1 and parts[depth - 1].lower() not in ("tasks", "data")


def _is_most(claims: list[Claim], files: Sequence[str]) -> bool:
    return 2 * len(claims) >= sum(not file.endswith("/") for file in files)


def _ids_are_unique(claims: list[Claim]) -> bool:
    """Dates and class numbers can look like ids, but then several names have the same one."""
    pupils = {claim.pupil for claim in claims}
    return len({pupil.key for pupil in pupils}) == len({(pupil.key, name_key(pupil.name)) for pupil in pupils})


# The last column says whether files outside the layout may be hand-ins that the teacher has added.
READERS: tuple[tuple[str, Reader, bool], ...] = (
    (MOODLE, moodle, True),
    (CANVAS, canvas, True),
    (Message("layout.themis_drop", "Themis drop folder"), themis_drop, False),
    ("Teams", teams, False),
    ("Themis", _contest("contestants"), False),
    ("LemonLime", _contest("source"), False),
    ("Cena", _contest("src"), False),
)
CONTEST_LAYOUTS = frozenset(layout for layout, read, _ in READERS if read not in (moodle, canvas, teams))
