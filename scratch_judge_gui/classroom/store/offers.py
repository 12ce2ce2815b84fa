"""Reads a download for a class, and finds which of the class's problems it is for."""

from collections.abc import Callable, Collection, Mapping, Sequence

from scratch_judge_gui.classroom.intake import Download, match
from scratch_judge_gui.classroom.intake.claims import ProblemNames
from scratch_judge_gui.classroom.intake.kinds import FileKind
from scratch_judge_gui.classroom.intake.platforms import CANVAS, MOODLE, is_late_in_canvas
from scratch_judge_gui.classroom.intake.watching import is_whole
from scratch_judge_gui.classroom.intake_plan import Offer, OfferedFile
from scratch_judge_gui.classroom.model import Matching, Pupil
from scratch_judge_gui.classroom.store.database import Database
from scratch_judge_gui.classroom.store.hand_ins import held_files
from scratch_judge_gui.classroom.store.problems import StoredProblem, read_problems
from scratch_judge_gui.messages import JudgeError

# A zip with no dates has those of 1980.
_EARLIEST_REAL_DATE = 400_000_000


def read_offer(
    database: Database,
    download: Download,
    source: str,
    class_list: Sequence[Pupil],
    problems: Collection[str] | None,
    *,
    whole_only: bool,
) -> Offer:
    """Stores the bytes, each file's alone so that other threads get their turn. Nothing else changes."""
    stored = read_problems(database)
    titles = {name: (each.description.title,) for name, each in stored.items() if each.description.title}
    projects = {
        file: _keep(database, download, file, whole_only)
        for file in download.files
        if download.kind(file) is FileKind.PROJECT
    }
    if whole_only:
        projects = {file: content for file, content in projects.items() if content.hash}
        download.narrow(projects)

    def matched(names: Sequence[str]) -> Matching:
        return match(download, names, class_list, titles)

    if problems is not None or not stored:
        chosen, is_guessed = list(problems or [download.name or "problem"]), False
    else:
        named = ProblemNames(list(stored), titles)
        by_title = named.named_by(named.telling([download.name]))
        chosen, is_guessed = _likely_problems(database, stored, projects, source, by_title, matched)
        if len(chosen) == 1 and 2 * sum(
            named.named_by([file.rpartition(".")[0]]) == chosen[0] for file in projects
        ) > len(projects):
            is_guessed = False
    matching = matched(chosen)
    files = {}
    for file in dict.fromkeys([*_placed(matching), *matching.unmatched]):
        modified = download.modified(file)
        files[file] = (projects.get(file) or _keep(database, download, file))._replace(
            modified=modified if modified > _EARLIEST_REAL_DATE else None,
            version=matching.versions.get(file, 0),
            # These two date a file by its download, not by its handing in.
            late=is_late_in_canvas(file) if matching.layout in (MOODLE, CANVAS) else None,
        )
    return Offer(download.name, source, matching, files, tuple(chosen), is_guessed)


def _likely_problems(
    database: Database,
    stored: Mapping[str, StoredProblem],
    projects: Mapping[str, OfferedFile],
    source: str,
    by_title: str | None,
    matched: Callable[[Sequence[str]], Matching],
) -> tuple[list[str], bool]:
    """The problems, and whether they are a guess. Names say most, then files seen before, then an empty place."""
    held = held_files(database)
    seen = [each for each in held if each.path in projects and projects[each.path].hash == each.hash]
    is_known = 2 * len({each.path for each in seen}) >= len(projects) or any(each.source == source for each in seen)
    own = [name for name in stored if is_known and any(each.problem == name for each in seen)]
    # Next week's work may have been saved beside this week's.
    has_grown = 2 * len(projects) > 3 * len({each.path for each in seen})
    if len(stored) == 1:
        return list(stored), has_grown if own else not by_title
    with_all = matched(list(stored))
    naming_own = {each.pupil for each in with_all.hand_ins if each.file and each.problem in own}
    if 2 * len(projects.keys() & _placed(with_all)) > len(projects) and (naming_own or not own):
        return list(stored), False
    # A contest's folder names its tasks, though the class may have only a few of them yet.
    if 2 * len(naming_own) > len({each.pupil for each in with_all.hand_ins}):
        return list(stored), False
    if own:
        return own, has_grown
    if by_title:
        return [by_title], False
    empty = [name for name, problem in stored.items() if not problem.has_work]
    if len(empty) == 1 and 2 * len(projects) >= len({each.pupil for each in held}):  # Fewer are likely late work.
        return empty, True
    from_here = [each.problem for each in held if each.source == source]
    return from_here[-1:] or list(stored), True


def _placed(matching: Matching) -> list[str]:
    return [file for hand_in in matching.hand_ins for file in hand_in.files]


def _keep(database: Database, download: Download, file: str, whole_only: bool = False) -> OfferedFile:
    try:
        content = download.read(file)
    except JudgeError as error:
        return OfferedFile(None, error.message)
    return OfferedFile(None if whole_only and not is_whole(content) else database.keep_for_now(content))
