"""Where a run spends its steps."""

from collections import Counter

from scratch_judge_gui.engine.probes import Site
from scratch_judge_gui.replay.state import Call

_CALLS_AT_EACH_END = 20


class Profile:
    """`counts` has how often each site ran. The loops and recursive calls around the running block are sampled."""

    def __init__(self, sites: list[Site]) -> None:
        self._sites = sites
        self.counts = [0] * len(sites)
        self._weights: Counter[int] = Counter()
        self._depths: dict[int, int] = {}
        self._recursive: set[int] = set()
        self._total = 0

    def sample(self, calls: list[Call], site: int, steps: int) -> None:
        if len(calls) > 2 * _CALLS_AT_EACH_END:
            calls = calls[:_CALLS_AT_EACH_END] + calls[-_CALLS_AT_EACH_END:]
        around: list[int] = []
        entered = set()
        for call, definition, _ in calls:
            if call is not None:
                around += self._sites[call].loops
                if definition in entered:
                    around.append(call)
                    self._recursive.add(call)
            entered.add(definition)
        weight = steps * max(1, self._sites[site].cost)
        self._total += weight
        for depth, holder in enumerate(dict.fromkeys([*around, *self._sites[site].loops])):
            self._weights[holder] += weight
            self._depths[holder] = max(depth, self._depths.get(holder, 0))

    def busiest(self, prefer_recursion: bool = False) -> int | None:
        """The innermost loop or recursive call that holds most of the run, or else the one that holds the most."""
        if major := [site for site, weight in self._weights.items() if 2 * weight > self._total]:
            return max(major, key=lambda site: (prefer_recursion and site in self._recursive, self._depths[site]))
        return max(self._weights, key=lambda site: (self._weights[site], self._depths[site]), default=None)
