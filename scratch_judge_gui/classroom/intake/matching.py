"""Tells who handed in which file for which problem."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import PurePosixPath
from types import MappingProxyType

from scratch_judge_gui.classroom.intake.choosing import Chooser
from scratch_judge_gui.classroom.intake.claims import Claim, stem_of
from scratch_judge_gui.classroom.intake.download import Download
from scratch_judge_gui.classroom.intake.kinds import FileKind
from scratch_judge_gui.classroom.intake.plain_folders import FLAT, PlainFolders, passed_over
from scratch_judge_gui.classroom.intake.platforms import READERS
from scratch_judge_gui.classroom.intake.problem_names import ProblemNames
from scratch_judge_gui.classroom.intake.roll import RollRow, call_roll
from scratch_judge_gui.classroom.intake.words import listing, name_order, words
from scratch_judge_gui.classroom.model import Matching, Pupil

_UNCLEAR = "Not marked, as the pupil or the problem is unclear: "


def match(
    download: Download,
    problems: Sequence[str],
    class_list: Sequence[Pupil] = (),
    aliases: Mapping[str, Sequence[str]] = MappingProxyType({}),
) -> Matching:
    """`aliases` has other names of a problem, such as its title. Nothing is read but names, sizes and dates."""
    names = ProblemNames(problems, aliases)
    layout, claims, ignored = _read_layout(download, names, class_list)
    rows = call_roll(claims, class_list, names) if problems else []
    if layout == FLAT and len(problems) == 1:
        _name_by_stem(rows, names)
    if all(layout != platform for platform, _, _ in READERS):
        _tell_whence_the_name(download, rows, names)
    rows.sort(key=lambda row: (name_order(row.pupil.name), row.pupil.name, row.pupil.key))
    chooser = Chooser(download, names, claims)
    hand_ins = [
        replace(hand_in, note=f"{hand_in.note} {row.note}".strip()) if hand_in.file else hand_in
        for row in rows
        for hand_in in chooser.hand_ins(row.pupil, row.claims)
    ]
    used = ignored.union(file for hand_in in hand_ins for file in (hand_in.file, *hand_in.others) if file)
    unmatched = tuple(file for file in download.files if file not in used)
    warnings = _warnings(download, rows, unmatched, bool(class_list))
    if left_out := [file for file in passed_over(unmatched, claims) if download.kind(file) is not FileKind.PROJECT]:
        warnings += (f"Left out, as no project and perhaps not a pupil's: {listing(left_out)}.",)
    return Matching(layout, tuple(hand_ins), unmatched, warnings)


def _tell_whence_the_name(download: Download, rows: list[RollRow], names: ProblemNames) -> None:
    """With only one project in one folder, either of the two may be named after the pupil."""
    present = [row for row in rows if row.claims]
    if len(present) != 1 or present[0].is_listed:
        return
    (row,) = present
    projects = [PurePosixPath(claim.file) for claim in row.claims if download.kind(claim.file) is FileKind.PROJECT]
    if len(projects) != 1:
        return
    folder, stem = projects[0].parent.name, stem_of(projects[0].name)
    if folder and not names.mentions(stem) and not names.is_problem(folder):
        source = f'the file, not from its folder "{folder}"' if row.is_loose else "the folder, not from the file"
        row.note = f"The pupil's name was taken from {source}. If it is wrong, name the file after the pupil."


def _name_by_stem(rows: list[RollRow], names: ProblemNames) -> None:
    """The problem's name is left out of pupils' names only where most of the class put it in. Keys stay."""
    naming = [row for row in rows if any(names.named_by(claim.clues[:1]) for claim in row.claims)]
    if 2 * len(naming) > sum(bool(row.claims) for row in rows):
        return
    for row in naming:
        if row.is_loose and not row.is_listed and len(row.claims) == 1:
            row.pupil = replace(row.pupil, name=stem_of(PurePosixPath(row.claims[0].file).name))


def _read_layout(
    download: Download, names: ProblemNames, class_list: Sequence[Pupil]
) -> tuple[str, list[Claim], set[str]]:
    """The layout's name, what it says of each file, and the files that are its own and no hand-ins."""
    listed = {tuple(sorted(words(pupil.name))) for pupil in class_list}
    plain = PlainFolders(
        names, lambda file: download.kind(file) is FileKind.PROJECT, lambda name: tuple(sorted(words(name))) in listed
    )
    paths = (*download.files, *download.empty_folders)
    for layout, read, allows_additions in READERS:
        if claims := read(paths, names):
            claimed = {claim.file for claim in claims}
            rest = [file for file in download.files if file not in claimed]
            projects = [file for file in rest if download.kind(file) is FileKind.PROJECT]
            if allows_additions:
                return layout, claims + plain.read(projects)[1], set()
            return layout, claims, set(rest) - set(projects)
    ours = _handed_back(download)
    return *plain.read([path for path in paths if path not in ours]), ours


def _handed_back(download: Download) -> set[str]:
    """What an earlier marking saved among the hand-ins: pages, class files, and the gradebooks beside or above them."""
    ours = {file for file in download.files if download.kind(file) is FileKind.OUR_OWN}
    folders = {folder for file in ours for folder in PurePosixPath(file).parents}
    sheets = (file for file in download.files if file.lower().endswith((".csv", ".xlsx")))
    return ours.union(file for file in sheets if PurePosixPath(file).parent in folders)


def still_holds(warning: str, unmatched: tuple[str, ...]) -> bool:
    """The teacher may have matched the files of a stored warning since."""
    return not warning.startswith(_UNCLEAR) or any(file in warning for file in unmatched)


def _warnings(download: Download, rows: list[RollRow], unmatched: tuple[str, ...], has_list: bool) -> tuple[str, ...]:
    warnings = []
    if not any(download.kind(file) is FileKind.PROJECT for file in download.files):
        warnings.append(f'No Scratch project was found in "{download.name}".')
    if download.names_are_guessed:
        warnings.append(
            "The zip does not say which alphabet its names are in. If they look wrong, unpack it on the computer "
            "that made it, and choose the folder."
        )
    if lost := [file for file in unmatched if download.kind(file) is FileKind.PROJECT]:
        warnings.append(f"{_UNCLEAR}{listing(lost)}.")
    if has_list and (strangers := [row.pupil.name for row in rows if not row.is_listed]):
        warnings.append(f"Not found on the class list, or found there more than once: {listing(strangers)}.")
    return tuple(warnings)
