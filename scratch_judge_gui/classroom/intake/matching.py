"""Tells who handed in which file for which problem."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import PurePosixPath
from types import MappingProxyType

from scratch_judge_gui.classroom.intake.choosing import Chooser
from scratch_judge_gui.classroom.intake.claims import Claim, ProblemNames, stem_of
from scratch_judge_gui.classroom.intake.download import Download
from scratch_judge_gui.classroom.intake.kinds import FileKind
from scratch_judge_gui.classroom.intake.plain_folders import FLAT, PlainFolders, passed_over
from scratch_judge_gui.classroom.intake.platforms import READERS
from scratch_judge_gui.classroom.intake.roll import RollRow, call_roll
from scratch_judge_gui.classroom.intake.words import listing, name_order, words
from scratch_judge_gui.classroom.model import Matching, Pupil
from scratch_judge_gui.messages import Message, joined

_UNCLEAR, _LEFT_OUT = "matching.unclear", "matching.left_out"
# A warning names ten files at most, but carries them all, parted by what no name holds.
_BETWEEN_FILES = "\0"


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
    if layout is FLAT and len(problems) == 1:
        _name_by_stem(rows, names)
    if all(layout is not platform for platform, _, _ in READERS):
        _tell_whence_the_name(download, rows, names)
    rows.sort(key=lambda row: (name_order(row.pupil.name), row.pupil.name, row.pupil.key))
    chooser = Chooser(download, names, claims)
    hand_ins = [
        replace(hand_in, note=joined([hand_in.note, row.note])) if hand_in.file else hand_in
        for row in rows
        for hand_in in chooser.hand_ins(row.pupil, row.claims)
    ]
    used = ignored.union(file for hand_in in hand_ins for file in (hand_in.file, *hand_in.others) if file)
    unmatched = tuple(file for file in download.files if file not in used)
    unclear = [file for file in unmatched if download.kind(file) is FileKind.PROJECT]
    left_out = [file for file in passed_over(unmatched, claims) if download.kind(file) is not FileKind.PROJECT]
    strangers = [row.pupil.name for row in rows if class_list and not row.is_listed]
    warnings = (*_warnings_of(download), _unclear(unclear), _not_listed(strangers), _left_out(left_out))
    versions = {claim.file: claim.version for claim in claims if claim.version}
    told = tuple(filter(None, (*warnings, *(row.warning for row in rows))))
    return Matching(layout, tuple(hand_ins), unmatched, told, versions)


def unclear_files(matching: Matching) -> list[str]:
    """The projects of the latest download that could be given to nobody."""
    return _files_in(matching.warnings, _UNCLEAR)


def standing_warnings(matching: Matching, earlier_unclear: Collection[str] = ()) -> tuple[str, ...]:
    """The warnings as they are now that the teacher may have placed files. Earlier downloads' projects count too."""
    unclear, left_out = {*earlier_unclear, *unclear_files(matching)}, set(_files_in(matching.warnings, _LEFT_OUT))
    warnings = (
        _unclear([file for file in matching.unmatched if _path_of(file) in unclear]),
        *(each for each in matching.warnings if not (isinstance(each, Message) and each.code in (_UNCLEAR, _LEFT_OUT))),
        _left_out([file for file in matching.unmatched if _path_of(file) in left_out]),
    )
    return tuple(filter(None, warnings))


def _path_of(file: str) -> str:
    """Without the number by which a class tells files of one path apart."""
    return re.sub(r" \(#\d+\)$", "", file)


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
        if row.is_loose:
            note = Message(
                "hand_in.name_from_file",
                'The pupil\'s name was taken from the file, not from its folder "{folder}".',
                folder=folder,
            )
        else:
            note = Message("hand_in.name_from_folder", "The pupil's name was taken from the folder, not from the file.")
        row.note = note.advising("If it is wrong, name the file after the pupil.").for_teacher()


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


def _warnings_of(download: Download) -> Iterator[Message]:
    if not any(download.kind(file) is FileKind.PROJECT for file in download.files):
        yield Message("matching.no_project", 'No Scratch project was found in "{name}".', name=download.name)
    if download.names_are_guessed:
        yield Message("matching.alphabet", "The zip does not say which alphabet its names are in.").advising(
            "If they look wrong, unpack it on the computer that made it, and choose the folder."
        )


def _not_listed(names: list[str]) -> Message | None:
    if not names:
        return None
    return Message(
        "matching.not_listed",
        "Not found on the class list, or found there more than once: {names}.",
        names=listing(names),
    )


def _unclear(files: list[str]) -> Message | None:
    if not files:
        return None
    return not_marked(**_named(files))


def not_marked(names: str, files: str) -> Message:
    """The warning about projects that found no place."""
    unclear = Message(
        "matching.unclear", "Not marked, as the pupil or the problem is unclear: {names}.", names=names, files=files
    )
    return unclear.plainly("Not marked, as the pupil or the assignment is unclear: {names}.")


def _left_out(files: list[str]) -> Message | None:
    if not files:
        return None
    return Message("matching.left_out", "Left out, as no project and perhaps not a pupil's: {names}.", **_named(files))


def _named(files: list[str]) -> dict[str, str]:
    return {"names": listing(files), "files": _BETWEEN_FILES.join(files)}


def _files_in(warnings: Sequence[str], code: str) -> list[str]:
    found = (each for each in warnings if isinstance(each, Message) and each.code == code)
    return [file for warning in found for file in str(warning.values["files"]).split(_BETWEEN_FILES)]
