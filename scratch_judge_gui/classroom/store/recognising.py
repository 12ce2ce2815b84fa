"""Tells which of a class's pupils each sender in a download is. A name is evidence of that, and no proof."""

import unicodedata
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from dataclasses import replace

from scratch_judge_gui.classroom.intake.claims import ProblemNames, name_key
from scratch_judge_gui.classroom.intake.pairing import pair, pair_by_part
from scratch_judge_gui.classroom.intake.plain_folders import is_common_title
from scratch_judge_gui.classroom.intake.platforms import MoodleName, moodle_name
from scratch_judge_gui.classroom.intake_plan import IntakeChoices, Offer, Recipient, SenderDoubt
from scratch_judge_gui.classroom.model import Pupil
from scratch_judge_gui.classroom.store.database import Database
from scratch_judge_gui.classroom.store.hand_ins import HeldFile, held_files
from scratch_judge_gui.classroom.store.marks import read_pupils
from scratch_judge_gui.messages import Message


class Recognition:
    """`recipients` has a pupil's key, or a `Recipient`, for each sender's key. `doubts` are for the teacher to settle.

    The `proven` senders are known by their files' bytes or by a platform's number, whatever their names.
    """

    def __init__(self, database: Database, offer: Offer, choices: IntakeChoices) -> None:
        self._offer = offer
        self._pupils = {pupil.key: pupil for pupil in read_pupils(database)}
        self._renamed = {key for (key,) in database.run("SELECT key FROM pupils WHERE renamed")}
        self._aliases, self._named = defaultdict[str, list[str]](list), defaultdict[str, list[str]](list)
        self._held, self._at_path = defaultdict[str, list[HeldFile]](list), defaultdict[str, list[HeldFile]](list)
        self._in_moodle = defaultdict[str, list[tuple[HeldFile, MoodleName]]](list)
        for key, alias in database.run("SELECT pupil, alias FROM aliases"):
            self._aliases[alias].append(key)
        for pupil in self._pupils.values():
            self._named[pupil.name.casefold()].append(pupil.key)
        for held in held_files(database):
            self._held[held.pupil].append(held)
            self._at_path[held.path].append(held)
            if theirs := moodle_name(held.path):
                for part in theirs:
                    self._in_moodle[part].append((held, theirs))
        placed = set(map(tuple, database.run("SELECT path, hash FROM files WHERE placed")))
        self._senders = list(dict.fromkeys(hand_in.pupil for hand_in in offer.matching.hand_ins))
        self._files, self._problems = defaultdict[str, list[str]](list), defaultdict[str, set[str]](set)
        only_placed = set()
        for hand_in in offer.matching.hand_ins:
            for file in hand_in.files:
                if (file, offer.files[file].hash) in placed:
                    only_placed.add(hand_in.pupil.key)
                else:
                    self._files[hand_in.pupil.key].append(file)
                    self._problems[hand_in.pupil.key].add(hand_in.problem)

        self.recipients: dict[str, str | Recipient] = {}
        self.doubts: list[SenderDoubt] = []
        self._settle(self._holder_of_its_files)
        has_seen_files = bool(self.recipients)
        self._settle(self._by_number)
        self.proven = frozenset(self.recipients)
        found = self._by_names()
        self._weigh(found, 0 if has_seen_files else self._strangers(found))
        for sender in self._senders:
            is_settled = sender.key in only_placed and not self._files[sender.key] and not sender.is_listed
            self.recipients.setdefault(sender.key, Recipient.NOBODY if is_settled else Recipient.NEW_PUPIL)
        self.recipients |= {
            key: each for key, each in choices.recipients.items() if isinstance(each, Recipient) or each in self._pupils
        }

    def is_nameless(self, sender: Pupil) -> bool:
        """Whether the name is one that anybody's file could have."""
        if sender.is_listed or sender.platform_id:
            return False
        return is_common_title(sender.name) or ProblemNames(self._offer.problems, {}).is_problem(sender.name)

    def _settle(self, proof: Callable[[Pupil], str | None]) -> None:
        self.recipients |= {
            each.key: key for each in self._senders if each.key not in self.recipients and (key := proof(each))
        }

    def _holder_of_its_files(self, sender: Pupil) -> str | None:
        files = self._files[sender.key]
        holders = [
            each.pupil for file in files for each in self._at_path[file] if each.hash == self._offer.files[file].hash
        ]
        return sender.key if sender.key in holders else next(iter(holders), None)

    def _by_number(self, sender: Pupil) -> str | None:
        """Canvas's number is a pupil's for good. Moodle's holds for one assignment, and a group may have it too."""
        if sender.key.startswith("canvas:"):
            return sender.key if sender.key in self._pupils else _only(self._aliases[sender.key])
        if not sender.key.startswith("moodle:"):
            return None
        own = self._moodle_name(sender)
        same = [
            held.pupil
            for held, theirs in self._in_moodle[sender.platform_id]
            if theirs.number == sender.platform_id
            and (
                theirs.name == (own.name if own else sender.name)
                or (
                    held.problem in self._offer.problems
                    and (sender.is_anonymous or theirs.is_anonymous(self._pupils[held.pupil]))
                )
            )
        ]
        known = self._pupils.get(sender.key)
        return _only(same) or (known.key if known and known.name == sender.name else None)

    def _by_names(self) -> dict[Pupil, tuple[str, bool]]:
        """The likeliest pupil for each other sender, and whether the names fit well enough to need no question."""
        found: dict[Pupil, tuple[str, bool]] = {}

        def left() -> list[Pupil]:
            return [each for each in self._senders if each.key not in self.recipients and each not in found]

        def taken() -> set[object]:
            # A row that the teacher gave a name from the class list is still free for that line of the list.
            proven = (
                self.recipients[each.key]
                for each in self._senders
                if each.key in self.recipients and (each.is_listed or self.recipients[each.key] not in self._renamed)
            )
            return {*proven, *(key for key, _ in found.values())}

        found |= {sender: (key, True) for sender in left() if (key := self._by_alias(sender))}
        for evidence in (self._last_at_its_place, self._by_exact_name, self._by_key):
            used = taken()
            for sender in sorted(left(), key=lambda each: not self._files[each.key]):
                if (key := evidence(sender)) and key not in used:
                    found[sender] = key, True
                    used.add(key)
        senders, pupils, used = left(), list(self._pupils.values()), taken()
        ours, theirs = ([replace(each, platform_id="") for each in side] for side in (senders, pupils))
        pairs = pair(ours, theirs)
        for at, other in (pairs | pair_by_part(ours, theirs, pairs)).items():
            listed = senders[at].is_listed + pupils[other].is_listed
            if pupils[other].key not in used and (at in pairs or listed < 2):
                found[senders[at]] = pupils[other].key, listed > 0
        return found

    def _by_alias(self, sender: Pupil) -> str | None:
        return _only(self._aliases[alias_of(sender)])

    def _last_at_its_place(self, sender: Pupil) -> str | None:
        """Whose file lay at the same path of the same folder or zip."""
        there = [
            each
            for file in self._files[sender.key]
            for each in self._at_path[file]
            if each.source == self._offer.source
        ]
        return max(there, key=lambda each: each.id).pupil if there else None

    def _by_exact_name(self, sender: Pupil) -> str | None:
        own = self._moodle_name(sender)
        in_moodle = [held.pupil for held, _ in self._in_moodle[own.name]] if own and not sender.is_anonymous else []
        return _only(self._named[sender.name.casefold()]) or _only(in_moodle)

    def _by_key(self, sender: Pupil) -> str | None:
        if (pupil := self._pupils.get(sender.key)) is None or sender.key.startswith("moodle:"):
            return None
        # A key has only the letters, and a name in a misread alphabet is mostly other signs.
        is_respelt = pupil.key in self._renamed or pupil.is_listed or sender.is_listed
        return pupil.key if is_respelt or _signs(pupil.name) == _signs(sender.name) else None

    def _strangers(self, found: Collection[Pupil]) -> int:
        """How many senders are new to the class, if that is most of them. The download may then be another class's."""
        senders = [each for each in self._senders if self._files[each.key]]
        count = sum(each.key not in self.recipients and each not in found and not each.is_listed for each in senders)
        return count if count > 1 and 2 * count > len(senders) else 0

    def _weigh(self, found: dict[Pupil, tuple[str, bool]], strangers: int) -> None:
        for sender in self._senders:
            if sender.key in self.recipients:
                continue
            if sender not in found:
                if self._files[sender.key] and (alike := self._named[sender.name.casefold()]):
                    self._doubt(sender, alike, _kept_apart(sender, self._pupils[alike[0]]))
                continue
            key, is_close = found[sender]
            pupil, namesakes = self._pupils[key], self._named[self._pupils[key].name.casefold()]
            if not self._files[sender.key]:
                if is_close and not self._are_two(sender, pupil):
                    self.recipients[sender.key] = key
            elif (
                not is_close
                or self._are_two(sender, pupil)
                or self._may_be_another(sender, pupil, strangers, len(found))
            ):
                self._doubt(sender, namesakes, _kept_apart(sender, pupil))
            else:
                self.recipients[sender.key] = key
                if self._has_left_its_name(sender, pupil) and self._last_at_its_place(sender) != key:
                    taken = Message(
                        "plan.taken-for",
                        'The work of "{sender}" went to "{pupil}", who had that name before.',
                        sender=sender.name,
                        pupil=pupil.name,
                    )
                    self._doubt(sender, [key], taken)

    def _may_be_another(self, sender: Pupil, pupil: Pupil, strangers: int, known: int) -> bool:
        earlier = [each for each in self._held[pupil.key] if each.problem in self._problems[sender.key]]
        is_same_place = self._last_at_its_place(sender) == pupil.key
        if self.is_nameless(sender):
            return pupil.key in self._renamed or not is_same_place
        if strangers and (earlier or strangers >= 3 * known):
            return True
        if is_same_place or self._by_alias(sender) == pupil.key:
            return False
        if self._has_left_its_name(sender, pupil) and any(each.source for each in earlier):
            return True
        has_namesake = len(self._named[pupil.name.casefold()]) > 1 and not (
            sender.key == pupil.key and "@" in pupil.key
        )
        return has_namesake and any(self._held[key] for key in self._named[pupil.name.casefold()])

    def _has_left_its_name(self, sender: Pupil, pupil: Pupil) -> bool:
        """Whether the teacher renamed the row to something else, as one does when a file's name was not the pupil's."""
        if pupil.key not in self._renamed or sender.platform_id or self._by_alias(sender) == pupil.key:
            return False
        return not (pair([sender], [pupil]) or pair_by_part([sender], [pupil], {}))

    def _are_two(self, sender: Pupil, pupil: Pupil) -> bool:
        """Two numbers of Canvas's, two of Moodle's for one problem, and two classes' folders are two pupils each."""
        if (
            sender.key.startswith("canvas:")
            and pupil.key.startswith("canvas:")
            and sender.platform_id
            and pupil.platform_id
        ):
            return self._by_alias(sender) != pupil.key
        if own := self._moodle_name(sender):
            earlier = (
                moodle_name(each.path) for each in self._held[pupil.key] if each.problem in self._problems[sender.key]
            )
            numbers = {each.number for each in earlier if each}
            return bool(numbers) and own.number not in numbers
        groups = {key.partition("@")[2].partition("#")[0] for key in (sender.key, pupil.key)}
        return len(groups) > 1 and all(groups) and self._by_alias(sender) != pupil.key

    def _moodle_name(self, sender: Pupil) -> MoodleName | None:
        files = self._files[sender.key] if sender.key.startswith("moodle:") else []
        return moodle_name(files[0]) if files else None

    def _doubt(self, sender: Pupil, candidates: Iterable[str], why: Message) -> None:
        self.doubts.append(SenderDoubt(sender, tuple(self._pupils[key] for key in candidates), why))


def alias_of(pupil: Pupil) -> str:
    """What a later download will know this sender by. Moodle's number will be another."""
    return name_key(pupil.name) if pupil.key.startswith(("moodle:", "added:")) else pupil.key


def _kept_apart(sender: Pupil, pupil: Pupil) -> Message:
    why = Message(
        "plan.kept-apart",
        'The new work of "{sender}" may or may not be by the "{pupil}" of this class, so it has a row of its own.',
        sender=sender.name,
        pupil=pupil.name,
    )
    return why.advising("If they are one pupil, merge the two rows.")


def _only(keys: Collection[str]) -> str | None:
    return next(iter(keys)) if len(set(keys)) == 1 else None


def _signs(name: str) -> list[str]:
    return [each for each in name if not each.isascii() and unicodedata.category(each)[0] not in "LMZ"]
