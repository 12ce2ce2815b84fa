"""The hand-ins of a class that may have been copied. They are for the teacher alone, and change no mark."""

import os
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import combinations
from pathlib import Path

from scratch_judge_gui.classroom.class_file import SUFFIX, ClassFile
from scratch_judge_gui.classroom.importing import read_sources
from scratch_judge_gui.classroom.intake import match, open_download
from scratch_judge_gui.classroom.model import HandIn, Pupil
from scratch_judge_gui.files.text import read_text
from scratch_judge_gui.files.toml import parse_toml
from scratch_judge_gui.judging.loading import load_hand_in
from scratch_judge_gui.messages import JudgeError, Message
from scratch_judge_gui.problem import problem_folder
from scratch_judge_gui.project import read_project_file
from scratch_judge_gui.similarity import MatchedScripts, Traits, find_alike, traits_of

_NAMING_FILES = ("problem.toml", "behaviour.toml", "rubric.toml")
_NAMING_KEYS = ("starter", "solution")

TOO_SMALL = Message(
    "similar.too_small",
    "This task is so small that honest answers look alike, so only hard evidence is reported, "
    "such as identical files or hidden ids.",
)


@dataclass(frozen=True, slots=True)
class Author:
    """One side of a pair. `earlier` is the title of an earlier class. `key` is what a dismissal is stored under."""

    pupil: Pupil
    key: str
    file: str
    earlier: str
    content: bytes = field(repr=False)

    @property
    def name(self) -> str:
        if not self.earlier:
            return self.pupil.name
        return Message("similar.earlier_pupil", "{name} ({title})", name=self.pupil.name, title=self.earlier)


@dataclass(frozen=True, slots=True)
class CopyPair:
    """Two hand-ins that are worth a look. Nothing tells which came first."""

    problem: str
    authors: tuple[Author, Author]
    score: float
    evidence: tuple[str, ...]
    scripts: tuple[MatchedScripts, ...]

    @property
    def keys(self) -> frozenset[str]:
        return frozenset(author.key for author in self.authors)


@dataclass(frozen=True, slots=True)
class CopyGroup:
    """Pupils who are linked by pairs, with the likeliest first."""

    pairs: tuple[CopyPair, ...]

    @property
    def authors(self) -> list[Author]:
        return list({author.key: author for pair in self.pairs for author in pair.authors}.values())


@dataclass(frozen=True, slots=True)
class CopyFindings:
    """Of one problem. `found` has every pair, also those of pupils who work together and the dismissed."""

    problem: str
    compared: int
    found: tuple[CopyPair, ...]
    is_too_small: bool
    warnings: tuple[str, ...] = ()
    together: frozenset[frozenset[str]] = frozenset()
    let_pass: frozenset[frozenset[str]] = frozenset()

    @property
    def pairs(self) -> list[CopyPair]:
        """Those to report, with the likeliest first."""
        return [pair for pair in self.found if pair.keys not in self.together and pair.keys not in self.let_pass]

    @property
    def dismissed(self) -> list[CopyPair]:
        return [pair for pair in self.found if pair.keys not in self.together and pair.keys in self.let_pass]

    @property
    def groups(self) -> list[CopyGroup]:
        pairs = self.pairs
        linked = {key: {key} for pair in pairs for key in pair.keys}
        for one, other in (pair.keys for pair in pairs):
            if linked[one] is not linked[other]:
                united = linked[one] | linked[other]
                linked.update(dict.fromkeys(united, united))
        groups: dict[int, list[CopyPair]] = {}
        for pair in pairs:
            groups.setdefault(id(linked[pair.authors[0].key]), []).append(pair)
        return [CopyGroup(tuple(group)) for group in groups.values()]

    def as_decided(self, class_file: ClassFile) -> "CopyFindings":
        """With the teacher's groups and dismissals as they are now."""
        together = (frozenset(pair) for group in class_file.groups(self.problem) for pair in combinations(group, 2))
        return replace(self, together=frozenset(together), let_pass=frozenset(class_file.dismissed_pairs(self.problem)))


@dataclass(frozen=True, slots=True)
class _Work:
    hand_in: HandIn
    file: str
    read: Callable[[], bytes]
    earlier: str = ""


@dataclass(frozen=True, slots=True)
class CopyFinder:
    """Compares hand-ins. Every call is slow, and may raise `JudgeError`.

    `starters` are left out besides what the problem names. Each of the `earlier` is a class file, or a folder or zip of
    hand-ins. `on_step` is called before each file is read, and may raise to stop the work.
    """

    starters: Sequence[Path] = ()
    earlier: Sequence[Path] = ()
    on_step: Callable[[], object] = lambda: None

    def in_class(
        self, class_file: ClassFile, problems: Collection[str] | None = None, folders: Mapping[str, Path] | None = None
    ) -> list[CopyFindings]:
        """`folders` say where problems came from, since a class keeps only the projects that marking needs."""
        origins = read_sources(class_file).problems | dict(folders or {})
        hand_ins = [mark.hand_in for mark in class_file.marks(problems or None)]
        findings = []
        for problem in problems or [each.name for each in class_file.problems()]:
            works = _works([each for each in hand_ins if each.problem == problem], class_file.content)
            places = [class_file.problem_folder(problem)]
            if (origin := origins.get(problem)) and os.path.exists(origin):  # noqa: PTH110 - never raises
                with suppress(JudgeError):
                    places.append(problem_folder(origin))
            findings.append(self._compare(problem, works, *_given_by(places)).as_decided(class_file))
        return findings

    def in_download(self, path: Path) -> CopyFindings:
        """For hand-ins with no tests, which are taken to answer one problem."""
        with open_download(path) as download:
            matching = match(download, [download.name])
            return self._compare(download.name, _works(matching.hand_ins, download.read), [], list(matching.warnings))

    def _compare(self, problem: str, works: list[_Work], given: list[Traits], warnings: list[str]) -> CopyFindings:
        given = given + [traits_of(read_project_file(path), str(path)) for path in self.starters]
        with ExitStack() as opened:
            past = [work for path in self.earlier for work in _earlier_works(path, problem, opened)]
            current, earlier = list(self._readable(works, warnings)), list(self._readable(past, warnings))
            alike = find_alike([traits for _, traits in current], given, [traits for _, traits in earlier])
            everyone = current + earlier
            involved = {index for pair in alike.pairs for index in pair.indexes}
            authors = {index: _author(*everyone[index]) for index in involved}
        pairs = (
            CopyPair(
                problem, (authors[pair.indexes[0]], authors[pair.indexes[1]]), pair.score, pair.evidence, pair.scripts
            )
            for pair in alike.pairs
        )
        found = tuple(pair for pair in pairs if not _is_one_work(*pair.authors))
        return CopyFindings(problem, len(current), found, alike.is_too_small, tuple(warnings))

    def _readable(self, works: list[_Work], warnings: list[str]) -> Iterator[tuple[_Work, Traits]]:
        for work in works:
            self.on_step()
            try:
                yield work, traits_of(work.read(), work.file, load_hand_in)
            except JudgeError as error:
                name = work.hand_in.pupil.name
                warnings.append(
                    Message("similar.unread", "{name} was not compared. {why}", name=name, why=error.message)
                )


def _works(hand_ins: Sequence[HandIn], read: Callable[[str], bytes], earlier: str = "") -> list[_Work]:
    return [_Work(each, each.file, partial(read, each.file), earlier) for each in hand_ins if each.file]


def _earlier_works(path: Path, problem: str, opened: ExitStack) -> list[_Work]:
    """The answers to the problem of the same name or, if there is none, to all."""
    if path.suffix.lower() == SUFFIX:
        class_file = opened.enter_context(ClassFile(path, create=False))
        hand_ins = class_file.matching().hand_ins
        return _works(
            [each for each in hand_ins if each.problem == problem] or hand_ins, class_file.content, class_file.title
        )
    download = opened.enter_context(open_download(path))
    return _works(match(download, [problem]).hand_ins, download.read, download.name)


def _author(work: _Work, traits: Traits) -> Author:
    pupil = work.hand_in.pupil
    key = f"earlier:{pupil.key}:{traits.digest}" if work.earlier else pupil.key
    return Author(pupil, key, work.file, work.earlier, work.read())


def _is_one_work(one: Author, other: Author) -> bool:
    """A pupil's own work from an earlier class, or one file that counts for two who made it together."""
    return one.pupil == other.pupil if other.earlier else one.file == other.file


def _given_by(folders: Sequence[Path]) -> tuple[list[Traits], list[str]]:
    """The projects that a problem's settings name, each from the first of its `folders` that has it, and warnings."""
    given: list[Traits] = []
    warnings: list[str] = []
    for name in dict.fromkeys(name for folder in folders for name in _named_projects(folder)):
        paths = [folder / name for folder in folders]
        path = next(filter(os.path.isfile, paths), paths[-1])
        try:
            given.append(traits_of(read_project_file(path), name))
        except JudgeError:
            warnings.append(
                Message(
                    "similar.no_given",
                    "{file} cannot be read, so what it holds is left out only if most of the class has it.",
                    file=name,
                )
            )
    return given, warnings


def _named_projects(folder: Path) -> Iterator[str]:
    for path in folder.iterdir():
        if path.name.lower() in _NAMING_FILES:
            # Marking tells what is wrong in such a file.
            with suppress(JudgeError):
                table = parse_toml(read_text(path), path, dict, {})
                yield from (name.replace("\\", "/") for key in _NAMING_KEYS if isinstance(name := table.get(key), str))
