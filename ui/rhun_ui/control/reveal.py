"""A draw is decided at once, but shown a token at a time. Views ask here how much of it to show."""

from PySide6.QtCore import QObject, QVariantAnimation, Signal

from rhun_desktop.model.hero import Hero, added
from rhun_desktop.model.table import Table
from rhun_ui.art.theme import duration

SHAKE, FLIGHT = 220, 300
_BETWEEN, _ALL_LEAVE_WITHIN = 125, 480


class Reveal(QObject):
    began = Signal()
    token_leaves = Signal(int)  # the bag, for this slot
    moved_on = Signal()  # a token has left or landed

    ended = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._before: Hero | None = None
        self._slots: list[int] = []
        self._left = self._landed = 0
        self._clock = QVariantAnimation(self)
        self._clock.valueChanged.connect(self._tick)
        self._clock.finished.connect(self.finish)

    @property
    def hero_id(self) -> str | None:
        """Whose draw is under way."""
        return self._before.id if self._before else None

    def start(self, before: Table, after: Table) -> None:
        if not duration(1):
            return
        for hero in after.heroes:
            earlier = before.find(hero.id)
            slots = _new_slots(earlier, hero) if earlier else []
            if slots and not hero.real_bag:
                self._slots = slots
                self._left = 0
                self._landed = 0
                time = round(self._leaves_at(len(slots) - 1)) + FLIGHT
                self._clock.setStartValue(0)
                self._clock.setEndValue(time)
                self._clock.setDuration(time)
                self._clock.start()
                self._before = earlier
                return

    def finish(self) -> None:
        if self.cut_short():
            self.moved_on.emit()

    def cut_short(self) -> bool:
        """For a caller who is about to have the views refreshed anyway. False if no draw was under way."""
        if not self._before:
            return False
        self._before = None
        self._clock.stop()
        self.ended.emit()
        return True

    def landing(self, hero: Hero) -> Hero | None:
        """While this hero's tokens are in the air: the hero with only those that have landed."""
        before, now = self._before, hero.performance
        if not before or before.id != hero.id or not now:
            return None
        waiting = self._slots[self._landed :]
        earlier = before.performance.drawn if before.performance else ()
        drawn = [
            earlier[slot] if slot in waiting else each
            for slot, each in enumerate(now.drawn)
            if slot not in waiting or slot < len(earlier)
        ]
        aside = before.performance.set_aside if before.performance else {}
        return hero.but(performance=now.but(drawn=tuple(drawn), set_aside=aside), counters=before.counters)

    def still_inside(self, hero: Hero) -> dict[str, int]:
        """The undrawn tokens, and those that have yet to leave."""
        inside = hero.undrawn()
        for slot in self._slots[self._left :] if self.hero_id == hero.id else ():
            if hero.performance:
                inside = added(inside, hero.performance.drawn[slot].token, 1)
        return inside

    def _leaves_at(self, place: int) -> float:
        return SHAKE + place * min(_BETWEEN, _ALL_LEAVE_WITHIN / max(1, len(self._slots) - 1))

    def _tick(self, time: int) -> None:
        if not self._before:
            return
        times = [self._leaves_at(place) for place in range(len(self._slots))]
        left = sum(time >= each for each in times)
        landed = sum(time >= each + FLIGHT for each in times)
        if (left, landed) != (self._left, self._landed):
            for slot in self._slots[self._left : left]:
                self.token_leaves.emit(slot)
            self._left, self._landed = left, landed
            if landed < len(times):  # `finish` follows the last at once
                self.moved_on.emit()


def _new_slots(before: Hero, after: Hero) -> list[int]:
    earlier = before.performance.drawn if before.performance else ()
    drawn = after.performance.drawn if after.performance else ()
    return [
        slot
        for slot, each in enumerate(drawn)
        if slot >= len(earlier) or (each.replacement and not earlier[slot].replacement)
    ]
