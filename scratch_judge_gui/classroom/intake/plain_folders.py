"""The layouts that people make by hand: a file or a folder for each pupil, perhaps sorted by problem or class."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import PurePosixPath
from typing import NamedTuple

from scratch_judge_gui.classroom.intake.claims import Claim, Mention, ProblemNames, bare, clues_in, named_pupil, stem_of
from scratch_judge_gui.classroom.intake.words import without_copy, without_version, words
from scratch_judge_gui.messages import Message

FLAT = Message("layout.flat", "Flat folder")

_TEST_FILE = re.compile(r".*\.(in|inp|out|ans|toml|cfg|cdf|ya?ml)|(behaviour|check)\.py", re.IGNORECASE)
_LIKELY_TEACHERS = re.compile(r".*\.(csv|tsv|xlsx?|ods|md)", re.IGNORECASE)
_NOBODYS_WORK = re.compile(r".*\.(log|sbs|xml|db|sqlite3?)(-wal|-shm)?|readme\b.*", re.IGNORECASE)
_CLASS = re.compile(r"(?:(?:class|klasse|classe|year|lớp) ?)?\d{1,2}[ ._-]?[^\W\d_]\d?", re.IGNORECASE)
_UNNAMED = re.compile(r"scratch[ -]?(project|projekt|作品)|project|untitled(-\d+)?", re.IGNORECASE)
_SCRATCHS_OWN = re.compile(
    r"(?:(?:scratch|pro[jyg]\w{2,5}|pros?jekt\w*|про[еє]кт|dự án|έργο"
    r"|作品|專案|项目|の|プロジェクト|스크래치|프로젝트|de|do|di"
    r"|untitled|unbenannt|sans titre|sin título)[\W\d_]*){1,4}",
    re.IGNORECASE,
)
_TITLE = re.compile(
    r"(?:(?:my|the|scratch|game|project|program|work|homework|assignment|task|exercise|solution|answer|main|final"
    r"|test|maze|pong|quiz|spiel|projekt|aufgabe|jeu|projet|juego|proyecto|bài|作业|作品|游戏)[\W\d_]*)+",
    re.IGNORECASE,
)
_REMARK = re.compile(r"(?:(?:final|fixed|new|old|copy|draft|done|last|latest|backup)[\W\d_]*)+", re.IGNORECASE)
_SURNAME = re.compile(r"(?: [^\W\d_]+\.?)+")
_CLASSROOM = "Classroom"
_SEPARATORS = " _-–—.,+"


class _Item(NamedTuple):
    file: str
    parts: list[str]


class PlainFolders:
    def __init__(
        self, names: ProblemNames, is_project: Callable[[str], bool], is_listed: Callable[[str], bool]
    ) -> None:
        self._names = names
        self._is_project = is_project
        self._is_listed = is_listed

    def read(self, files: Sequence[str]) -> tuple[str, list[Claim]]:
        claims = self._read([_Item(file, file.split("/")) for file in files], (), "")
        if 2 * sum(claim.is_loose for claim in claims) < len(claims):
            return Message("layout.folders", "A folder for each pupil"), claims
        is_classroom = any(_is_in_classroom(claim.file) or " - " in claim.file.rpartition("/")[2] for claim in claims)
        return "Google Classroom" if is_classroom else FLAT, claims

    def _read(self, items: list[_Item], above: tuple[str, ...], group: str) -> list[Claim]:
        loose = [item for item in items if len(item.parts) == 1 and self._may_be_hand_in(item.parts[0])]
        folders: defaultdict[str, list[_Item]] = defaultdict(list)
        for file, (top, *rest) in items:
            if rest:
                folders[top].append(_Item(file, rest))
        inside = {name: held for name, held in folders.items() if not self._holds_tests(held)}
        if len(inside) == 1:
            ((name, held),) = inside.items()
            if self._is_wrapper(name, held, loose):
                return self._read(held, (*above, name), group)
        named = {
            name: problem
            for name in inside
            if self._names.is_problem(name) and (problem := self._names.named_by([name]))
        }
        by_problem = [name for name in named if self._is_class(inside[name])]
        # One file in one of two folders may be that of a pupil named Max.
        is_half = 2 * len(by_problem) == len(inside) and any(len(inside[name]) > 1 for name in by_problem)
        if by_problem and (2 * len(by_problem) > len(inside) or is_half or _CLASSROOM in above):
            claims = self._loose(loose, above, group)
            for name, problem in named.items():
                one = PlainFolders(self._names.only(problem), self._is_project, self._is_listed)
                found = one._read(inside[name], (*above, name), group)
                claims += [replace(claim, clues=(name,)) for claim in found]
            return claims
        claims = self._loose(loose, above, group)
        for name, held in inside.items():
            if _CLASS.fullmatch(name) and len({item.parts[0] for item in held}) > 1 and self._is_class(held):
                claims += self._read(held, above, name)
            elif name.lower().endswith(".zip"):
                claims += self._loose([_Item(file, [name, *parts]) for file, parts in held], above, group)
            else:
                pupil, outer = named_pupil(name, group), self._names.telling(above)
                claims += [Claim(file, pupil, (*clues_in(parts), *outer)) for file, parts in held]
        return claims

    def _may_be_hand_in(self, name: str) -> bool:
        return _may_be_work(name) and (not _LIKELY_TEACHERS.fullmatch(name) or self._is_listed(stem_of(name)))

    def _holds_tests(self, held: list[_Item]) -> bool:
        has_tests = any(_TEST_FILE.fullmatch(item.parts[-1]) and item.parts[-1] != "check.py" for item in held)
        return has_tests and not any(self._is_project(item.file) for item in held)

    def _is_class(self, held: list[_Item]) -> bool:
        """Whether a folder's contents are named after pupils, and not after what is in them."""
        stems = {bare(stem_of(item.parts[0])) for item in held if self._is_project(item.file) or item.parts[1:]}
        return any(stem and not self._names.is_problem(stem) and not _UNNAMED.fullmatch(stem) for stem in stems)

    def _is_wrapper(self, name: str, held: list[_Item], loose: list[_Item]) -> bool:
        if any(self._is_project(item.file) for item in loose) or self._is_listed(name):
            return False
        if loose and sum(self._is_project(item.file) for item in held) < 2:
            return False
        if self._is_one_pupils(name, held):
            return False
        # An assignment's folder may hold only "maze", "maze(1)" and so on, and those are different pupils' work.
        if self._names.is_problem(name) or _is_in_classroom(held[0].file) or self._is_class(held):
            return True
        if not any(self._is_project(item.file) for item in held):
            return len(held) > 1
        # In "9A/sum/Anna.sb3" the pupils' names come one level down.
        return self._is_class([_Item(file, parts[1:]) for file, parts in held if parts[1:]])

    def _is_one_pupils(self, name: str, held: list[_Item]) -> bool:
        """Tells "ann/game.sb3" from "late/Anna.sb3"."""
        projects = [item for item in held if self._is_project(item.file)]
        if len(projects) != 1 or len(projects[0].parts) > 1 or _is_in_classroom(projects[0].file):
            return False
        stem = bare(stem_of(projects[0].parts[0]))
        return bool(_TITLE.fullmatch(stem)) and not self._is_listed(stem) and not self._names.is_problem(name)

    def _loose(self, items: list[_Item], above: tuple[str, ...], group: str) -> list[Claim]:
        stems = [stem_of(item.parts[0]) for item in items]
        mentions = [self._names.mentions(stem) for stem in stems]
        problem_leads = _problem_leads(stems, mentions)
        prefixes = _prefixes(stems, mentions)
        titles = Counter(bare(stem).partition(" - ")[2] for stem in set(stems))
        claims = []
        for (file, parts), stem, found in zip(items, stems, mentions, strict=True):
            base, copy = without_copy(stem)
            name, clue = without_version(base)[0], stem
            mention = (found[0] if problem_leads else found[-1]) if found else None
            title = name.partition(" - ")[2]
            if mention and not self._is_listed(name) and self._is_apart(name, mention, problem_leads):
                if mention.problem == self._names.named_by([name[mention.start : mention.end]]):
                    clue = name[mention.start : mention.end]
                before, after = _sides(name, mention)
                is_prefix = words(before) in prefixes and not _REMARK.fullmatch(after)
                name = f"{before} {after}".strip() if is_prefix else before or after
            elif title and titles[title] > 1 and 2 * titles[title] >= len(set(stems)):
                name = name.partition(" - ")[0]
            name = (name + stem[len(base) :] if copy else name) if name.strip() else stem
            clues = (*clues_in(parts[1:]), clue, *self._names.telling(above))
            claims.append(Claim(file, named_pupil(name, group), clues, is_loose=True))
        return claims

    def _is_apart(self, name: str, mention: Mention, problem_leads: bool) -> bool:
        """Whether the mention is no part of the pupil's name, as "Max" is in "Max Mustermann"."""
        if name[mention.start : mention.end].isdecimal() and len(self._names.problems) == 1:
            return False
        follows_mark = name[: mention.start].rstrip().endswith(tuple("_-–("))
        return len(self._names.problems) > 1 or problem_leads or follows_mark or " - " in name


def is_common_title(name: str) -> bool:
    """Whether a file's name is one that many pupils give, or that Scratch gives in some language."""
    name = bare(name).strip()
    return bool(_UNNAMED.fullmatch(name) or _TITLE.fullmatch(name) or _SCRATCHS_OWN.fullmatch(name))


def _problem_leads(stems: list[str], mentions: list[list[Mention]]) -> bool:
    """Whether the files are named like "sum_Anna". One "Max Weber" is no such habit, in however many versions."""
    votes = 0
    rests = []
    for stem, found in dict(zip(map(bare, stems), mentions, strict=True)).items():
        rest = stem[found[0].end :] if found and found[0].start == 0 else ""
        is_marked_off = rest.startswith(("_", "-"))
        if len(found) > 1 and is_marked_off and not stem[found[-1].end :]:
            continue  # "sum_Max" can be read either way.
        votes += 1
        if rest and (len(found) == 1 or (is_marked_off and _begins_a_name(stem, found[-1]))):
            rests.append(rest)
    return 2 * len(rests) > votes and (len(rests) > 1 or rests[0].startswith(("_", "-")))


def _begins_a_name(stem: str, mention: Mention) -> bool:
    """As "Max" does in "sum_Max Weber"."""
    word = stem[mention.start : mention.end]
    return word.istitle() and bool(_SURNAME.fullmatch(stem, mention.end)) and not _REMARK.search(stem, mention.end)


def _sides(name: str, mention: Mention) -> tuple[str, str]:
    before, after = name[: mention.start].strip(_SEPARATORS), name[mention.end :].strip(_SEPARATORS)
    before, after = _without_brackets(before), _without_brackets(after)
    # In "Anna B._sum" the dot is the name's own.
    has_dot = before and name.startswith((f"{before}. ", f"{before}._", f"{before}.-"))
    return before + "." * bool(has_dot), after + "." * bool(after and name.endswith(f"{after}."))


def _prefixes(stems: list[str], mentions: list[list[Mention]]) -> set[tuple[str, ...]]:
    """What stands before the problem's name but is not one pupil's, as in "9A_sum_Anna" and "9A_sum_Ben"."""
    prefixes = set()
    endings: defaultdict[tuple[tuple[str, ...], str], set[str]] = defaultdict(set)
    for stem, found in zip(stems, mentions, strict=True):
        for mention in found:
            before, after = _sides(bare(stem), mention)
            if after and not _REMARK.fullmatch(after):
                endings[words(before), mention.problem].add(after.casefold())
                if _CLASS.fullmatch(before):
                    prefixes.add(words(before))
    # "Anna_sum_1" and "Anna_sum_2" are more likely two tries.
    return prefixes.union(
        before for (before, _), own in endings.items() if len(own) > (2 if all(map(str.isdecimal, own)) else 1)
    )


def _is_in_classroom(file: str) -> bool:
    return _CLASSROOM in file.split("/")


def _may_be_work(name: str) -> bool:
    return bool(name) and not _TEST_FILE.fullmatch(name) and not _NOBODYS_WORK.fullmatch(name)


def passed_over(files: Sequence[str], claims: Sequence[Claim]) -> list[str]:
    """Those of the files that went to no pupil, but may be a pupil's. What lies with the tests is not."""
    claimed = {claim.file for claim in claims}
    with_tests = _folders(file for file in files if _TEST_FILE.fullmatch(file.rpartition("/")[2])) - _folders(claimed)
    return [
        file
        for file in files
        if file not in claimed and _may_be_work(file.rpartition("/")[2]) and with_tests.isdisjoint(_folders([file]))
    ]


def _folders(files: Iterable[str]) -> set[PurePosixPath]:
    return {folder for file in files for folder in PurePosixPath(file).parents[:-1]}


def _without_brackets(text: str) -> str:
    text = text.rstrip("([" + _SEPARATORS).lstrip(")]" + _SEPARATORS)
    return text[1:-1] if text[:1] + text[-1:] in ("()", "[]") else text
