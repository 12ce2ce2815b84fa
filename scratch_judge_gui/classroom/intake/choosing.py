"""Chooses, from all that a pupil handed in, the file to mark for each problem."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import PurePosixPath
from posixpath import commonpath

from scratch_judge_gui.classroom.intake.claims import Claim, ProblemNames, bare, stem_of
from scratch_judge_gui.classroom.intake.download import Download
from scratch_judge_gui.classroom.intake.kinds import FileKind
from scratch_judge_gui.classroom.intake.words import listing, without_copy, without_version, words
from scratch_judge_gui.classroom.model import HandIn, Pupil
from scratch_judge_gui.messages import Message, joined

NOTHING = Message("hand_in.nothing", "Nothing was handed in.")
_NOT_THIS = Message("hand_in.not_this", "Nothing was handed in for this problem.").plainly(
    "Nothing was handed in for this assignment."
)
_MOST_NAMES_IN_A_NOTE = 3


class Chooser:
    def __init__(self, download: Download, names: ProblemNames, claims: Sequence[Claim]) -> None:
        self._download = download
        self._names = names
        tasks: defaultdict[Pupil, set[tuple[str, ...]]] = defaultdict(set)
        for claim in claims:
            if claim.task and self._is_project(claim):
                tasks[claim.pupil].add(words(bare(claim.task)))
        counts = Counter(task for own in tasks.values() for task in own).most_common(2)
        self._usual_task = counts[0][0] if counts else None
        # One pupil's spare file is no second task of the class.
        is_spare = len(counts) == 2 and counts[0][1] > counts[1][1] == 1
        has_many_tasks = not is_spare and any(len(own) > 1 for own in tasks.values())
        has_many_tasks |= any(names.is_problem(claim.task) for claim in claims)
        # With one problem any project will do, unless the layout shows that the download holds other tasks too.
        self._needs_name = len(names.problems) > 1 or has_many_tasks

    def hand_ins(self, pupil: Pupil, claims: Sequence[Claim]) -> list[HandIn]:
        by_problem: defaultdict[str | None, list[Claim]] = defaultdict(list)
        for claim in claims:
            if self._download.kind(claim.file) is not FileKind.EMPTY_FOLDER:
                problem = self._names.named_by(claim.clues) if self._needs_name else self._names.problems[0]
                by_problem[problem].append(claim)
        return [
            self._choose(pupil, problem, own)
            if (own := by_problem[problem])
            else HandIn(pupil, problem, None, self._why_none(problem, by_problem[None], any(by_problem.values())))
            for problem in self._names.problems
        ]

    def _choose(self, pupil: Pupil, problem: str, claims: list[Claim]) -> HandIn:
        projects = [claim for claim in claims if self._is_project(claim)]
        if not projects:
            return HandIn(pupil, problem, None, self._reason(claims), tuple(claim.file for claim in claims))
        # The folders above a pupil's name the problem for all files alike, so the file's own name decides.
        named = [claim for claim in projects if self._names.named_by(claim.clues[:1]) == problem]
        usual = [claim for claim in projects if not self._needs_name and words(bare(claim.task)) == self._usual_task]
        versions = named or usual or projects
        taken = self._latest(versions)
        notes = [_why_taken(taken, versions, len(projects), bool(named))]
        failed = [
            claim
            for claim in claims
            if not self._is_project(claim)
            and (
                self._download.kind(claim.file) in (FileKind.EMPTY, FileKind.UNREADABLE)
                or _is_later_attempt(claim, taken)
            )
        ]
        if failed:
            why = self._reason(failed)
            notes.append(Message("hand_in.other_failed", "Another file could not be used: {why}", why=why))
        others = tuple(claim.file for claim in claims if claim is not taken)
        return HandIn(pupil, problem, taken.file, joined(notes), others)

    def _latest(self, claims: list[Claim]) -> Claim:
        """Numbers in names say more than dates, which copying and zipping change."""

        def order(claim: Claim) -> tuple[object, ...]:
            stems = [without_copy(stem_of(part))[0] for part in claim.file.split("/")]
            return claim.version, [without_version(stem)[1] for stem in stems if without_version(stem)[1]]

        last_copies: dict[tuple[object, ...], Claim] = {}
        for claim in sorted(claims, key=lambda claim: without_copy(stem_of(_name(claim)))[1]):
            path = PurePosixPath(claim.file)
            last_copies[path.parent, without_copy(stem_of(path.name))[0], path.suffix] = claim
        return max(
            last_copies.values(), key=lambda claim: (order(claim), self._download.modified(claim.file), claim.file)
        )

    def _why_none(self, problem: str, unplaced: list[Claim], has_files: bool) -> str:
        projects = [claim for claim in unplaced if self._is_project(claim)]
        if projects:
            shown = listing(
                list(dict.fromkeys(claim.task or _name(claim) for claim in projects)), _MOST_NAMES_IN_A_NOTE
            )
            unclear = Message(
                "hand_in.unclear",
                'No file is clearly named after "{problem}". It may be {files}. '
                "Choose the file, or give it and the problem the same name.",
                problem=problem,
                files=shown,
            )
            return unclear.plainly(
                'No file is clearly named after "{problem}". It may be {files}. Choose the file under Matching.'
            ).to_pupil('No file is clearly named after "{problem}". It may be {files}.')
        if unplaced:
            return self._reason(unplaced)
        return _NOT_THIS if has_files else NOTHING

    def _reason(self, claims: list[Claim]) -> str:
        telling = min(claims, key=lambda claim: self._download.kind(claim.file).value)
        return self._download.why_no_project(telling.file)

    def _is_project(self, claim: Claim) -> bool:
        return self._download.kind(claim.file) is FileKind.PROJECT


def _why_taken(taken: Claim, versions: list[Claim], projects: int, is_named: bool) -> str:
    if len(versions) > 1:
        return Message.counted(
            "hand_in.latest",
            'The latest of {count} version was taken: "{name}".',
            'The latest of {count} versions was taken: "{name}".',
            len(versions),
            name=_short(taken, versions),
        )
    if projects == 1:
        return ""
    if is_named:
        return Message(
            "hand_in.named",
            'Of {count} projects, the one named after the problem was taken: "{name}".',
            count=projects,
            name=_name(taken),
        ).plainly('The project that is named after the assignment was taken: "{name}".')
    return Message.counted(
        "hand_in.usual",
        'Of {count} project, the one named like the others\' in the class was taken: "{name}".',
        'Of {count} projects, the one named like the others\' in the class was taken: "{name}".',
        projects,
        name=_name(taken),
    )


def _is_later_attempt(claim: Claim, taken: Claim) -> bool:
    return bool(claim.task) and claim.version > taken.version


def _name(claim: Claim) -> str:
    return claim.file.rpartition("/")[2]


def _short(claim: Claim, among: list[Claim]) -> str:
    """The path from where it differs from the others."""
    shared = commonpath([other.file for other in among])
    return claim.file.removeprefix(shared + "/")
