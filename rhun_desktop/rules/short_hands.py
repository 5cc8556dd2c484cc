"""Counts the hands that fall short of a target, for very many bags that differ only in a few counts."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import comb
from operator import mul

from rhun_desktop.rules.odds import Faces

Counts = tuple[int, ...]
# For each size of hand, a polynomial packed as in `count_hands`, without the totals that reach the target.
_Ways = Sequence[int]


class ShortHands:
    """A bag is split in two halves, whose hands are remembered, since many bags share each."""

    def __init__(
        self, fixed: Mapping[Faces, int], varying: Sequence[Faces], size: int, draws: int, target: int
    ) -> None:
        """Each bag has `size` tokens: the `fixed`, and some of each of `varying`. No worth is below 0."""
        sides = len(next(iter((*fixed, *varying))))
        self.hands = comb(size, draws) * sides**draws
        self._width = (comb(size, min(draws, size // 2)) * sides**draws).bit_length()
        self._below_target = (1 << self._width * target) - 1
        self._last_term = self._width * (target - 1)
        self._draws, self._varying, self._middle = draws, varying, len(varying) // 2
        self._half = lru_cache(maxsize=20_000)(self._count_half)
        self._picks = lru_cache(maxsize=None)(self._count_picks)
        self._fixed: _Ways = [1] + [0] * draws
        for faces, count in fixed.items():
            self._fixed = self._joined(self._fixed, faces, count)
        # Times 1 + x + x² + …, each term counts the hands of that total or less.
        self._or_less = [sum(1 << self._width * total for total in range(target))] + [0] * draws

    def in_bag(self, counts: Counts) -> int:
        one, other = self._half(True, counts[: self._middle]), self._half(False, counts[self._middle :])
        both = sum(map(mul, one, reversed(other)))
        return int((both & self._below_target) >> self._last_term)

    def _count_half(self, is_first: bool, counts: Counts) -> _Ways:
        if not counts:
            return self._fixed if is_first else self._or_less
        faces = self._varying[len(counts) - 1 + (0 if is_first else self._middle)]
        return self._joined(self._half(is_first, counts[:-1]), faces, counts[-1])

    def _joined(self, ways: _Ways, faces: Faces, count: int) -> _Ways:
        picks = self._picks(faces, count)
        return [sum(map(mul, picks, ways[size::-1])) & self._below_target for size in range(self._draws + 1)]

    def _count_picks(self, faces: Faces, count: int) -> _Ways:
        one = sum(1 << self._width * worth for worth in faces)
        picks, landings = [], 1
        for size in range(min(count, self._draws) + 1):
            picks.append(comb(count, size) * landings)
            landings = landings * one & self._below_target
        return picks
