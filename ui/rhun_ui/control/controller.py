"""The one door between the widgets and the open table."""

from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import suppress
from typing import Any

from PySide6.QtCore import QObject, Signal

from rhun_desktop import Refusal
from rhun_desktop.model import limits
from rhun_desktop.model.fields import one_line
from rhun_desktop.model.grammar import clipped, counted
from rhun_desktop.model.hero import Hero
from rhun_desktop.model.ids import find_entry
from rhun_desktop.model.line import Line
from rhun_desktop.model.rows import Key
from rhun_desktop.model.stamps import Copy
from rhun_desktop.model.table import Table
from rhun_desktop.rules import engine
from rhun_desktop.rules.actions import (
    Action,
    AdjustPerformance,
    Draw,
    Liftable,
    Redraw,
)
from rhun_desktop.rules.draft import hero_at
from rhun_desktop.rules.foresight import price_of
from rhun_desktop.table_file import TableFile
from rhun_desktop.text.place import Place
from rhun_ui.control.pending import PendingTyping
from rhun_ui.control.plans import Plans
from rhun_ui.control.reveal import Reveal
from rhun_ui.control.settings import Settings, TableTool
from rhun_ui.control.showing import Showing
from rhun_ui.present.hero_state import HeroState, table_for
from rhun_ui.present.offer import Offer
from rhun_ui.present.words import NO_MOMENT
from rhun_ui.widgets.controls import close_menus

_MOST_TOLD = 25  # lines


class Controller(QObject):
    changed = Signal()
    replanned = Signal()
    foreseen = Signal(object)  # the Price of the time that is pointed at, or None
    sought = Signal(object, str)  # a Place to go to, and the words that were looked for
    said = Signal(str)
    refused = Signal(str)
    looked = Signal()  # at a token's other side

    def __init__(self, file: TableFile, settings: Settings, parent: QObject) -> None:
        super().__init__(parent)
        self.file = file
        self.document = file.document
        self._settings = settings
        self.plans = Plans(self.table)
        self.changed.connect(self._follow_plans)  # first, so that every view sees the plans as they are now
        self.changed.connect(self.look_away)
        self.reveal = Reveal(self)
        self.showing = Showing(self)
        self.changed.connect(self._follow_moment)
        self._follow_moment()
        self._untold = ""
        self.reveal.ended.connect(self._tell)
        self.typing = PendingTyping(self)
        self.typing.leaving.connect(self._keep_purposes)
        for hero_id, purpose in settings.purposes.get(self.table.id, {}).items():
            if hero := self.table.find(hero_id):
                self.plans.change(hero, purpose=clipped(one_line(purpose), limits.REMARK))
        self.arrange: Callable[[Sequence[Action]], Iterable[Action]] | None = None  # the lesson's draws
        self.merges = 0
        self.has_just_merged = False
        self._liftable: tuple[Action, ...] = ()

    @property
    def table(self) -> Table:
        return self.document.table

    @property
    def can_allow(self) -> bool:
        return bool(self._liftable)

    @property
    def shows_odds(self) -> bool:
        return self._settings.show_odds

    def refusal(self, *actions: Action) -> Refusal | None:
        return engine.refusal(self.table, *actions)

    def foresee(self, action: Action | None) -> None:
        """Have the views show what this passing of time would cost."""
        self.foreseen.emit(price_of(self.table, action) if action and not self.refusal(action) else None)

    def look_away(self) -> None:
        self.foreseen.emit(None)

    def open_page(self, id_or_title: str) -> None:
        if page := find_entry(self.table.pages, id_or_title):
            self.sought.emit(Place("page", page.id), "")

    def shows(self, tool: TableTool) -> bool:
        return self.table.role == "keeper" or (self.table.role == "solo" and tool in self._settings.used)

    def note_use(self, tool: TableTool) -> None:
        """Use at a WorldKeeper's table does not count: the same person may also play alone."""
        if not self.shows(tool):
            self._settings.used.add(tool)
            self.replanned.emit()

    def state_of(self, hero: Hero) -> HeroState:
        return HeroState(
            table_for(self.table, hero),
            self.plans.of(hero),
            self.reveal.landing(hero),
            self.plans.picked.get(hero.id),
            hero.id == self.plans.replacing,
            self._settings.show_odds,
        )

    def pick(self, hero_id: str, slot: int) -> None:
        self.plans.picked[hero_id] = slot
        self.replanned.emit()

    def expect_replacement(self, hero_id: str, expected: bool) -> None:
        """Whether the next token recorded from this hero's real bag comes from a Redraw."""
        self.plans.replacing = hero_id if expected else None
        self.replanned.emit()

    def make_move(self, hero_id: str, move: Callable[[HeroState], Offer]) -> None:
        """For a key or the drawstring: play what the move's button would, or say why not."""
        self.reveal.finish()
        offer = move(self.state_of(hero_at(self.table, hero_id)))
        if offer.enabled:
            self.dispatch(*offer.actions)
        else:
            self.refused.emit(offer.why_not)

    def dispatch(self, *actions: Action, **how: Any) -> bool:
        """Play one gesture. False if it was refused, which the status line then explains."""
        try:
            self.play(*actions, **how)
        except Refusal:
            return False
        return True

    def play(self, *actions: Action, typing: str | None = None, **how: Any) -> None:
        """As `dispatch`, but raises the Refusal, for a dialog to show. `how` goes to `Document.play`."""
        actions = tuple(self.arrange(actions)) if self.arrange else actions
        self._run(lambda: self.document.play(*actions, typing=typing, **how), actions, bool(typing))

    def allow_anyway(self) -> None:
        lift = {"override": True}
        self.dispatch(
            *(each.model_copy(update=lift) if isinstance(each, Liftable) else each for each in self._liftable)
        )

    def undo(self) -> None:
        with suppress(Refusal):
            self._run(self.document.undo)

    def redo(self) -> None:
        with suppress(Refusal):
            self._run(self.document.redo)

    def restore(self, version: Copy, how: str, only: Key = ()) -> None:
        """Raises a Refusal."""
        self._run(lambda: self.document.restore(version, how, only))

    def bring_back(self, merged: Copy, hero_id: str, left_out: Collection[Key]) -> None:
        """Raises a Refusal."""
        self._run(lambda: self.document.bring_back(merged, hero_id, left_out))

    def show_merged(self) -> None:
        """The document has taken in what was changed elsewhere."""
        self.reveal.finish()
        self.merges += 1
        self.has_just_merged = True
        close_menus()  # their items were made for the table as it was
        self._liftable = ()
        self.changed.emit()

    def replan(self, hero: Hero, **changes: Any) -> None:
        """Change the terms of the open Performance, or else of the next."""
        self.plans.change(hero, **changes)
        if hero.performance:
            typed = f"{hero.id} {list(changes)}" if changes.keys() <= {"target", "draws"} else None
            self.dispatch(AdjustPerformance(hero=hero.id, **changes), typing=typed)
        else:
            self.replanned.emit()

    def _keep_purposes(self) -> None:
        waiting = (hero for hero in self.table.heroes if not hero.performance)
        typed = {hero.id: purpose for hero in waiting if (purpose := self.plans.of(hero).purpose)}
        self._settings.purposes.pop(self.table.id, None)
        self._settings.purposes |= {self.table.id: typed} if typed else {}

    def _follow_moment(self) -> None:
        self.showing.follow_moment(self.table.moment.id if self.table.moment else "")

    def _follow_plans(self) -> None:
        self.plans.follow(self.table)

    def _run(
        self, step: Callable[[], Sequence[Line]], actions: tuple[Action, ...] = (), is_typing: bool = False
    ) -> None:
        if not is_typing:  # so that steps are undone in the order in which they were made
            self.typing.collect()
        self.reveal.cut_short()
        before = self.table
        self._liftable, self.has_just_merged = (), False
        try:
            lines = step()
        except Refusal as refusal:
            self._liftable = actions if refusal.liftable else ()
            self.changed.emit()  # so that a control which ran ahead shows the table again
            self.refused.emit(refusal.reason)
            raise
        self._untold = " ".join(line.marked_text for line in lines[:_MOST_TOLD])
        if more := len(lines[_MOST_TOLD:]):
            self._untold += f" The journal has {counted(more, 'more line')}."
        if any(line.facts.outcome == "failure" and not line.facts.stage for line in lines):
            self._untold += f" {NO_MOMENT}"
        if any(isinstance(action, Draw | Redraw) for action in actions):
            self.reveal.start(before, self.table)
        self.changed.emit()
        if self.reveal.hero_id:
            self.reveal.began.emit()
        else:
            self._tell()

    def _tell(self) -> None:
        sentence = self._untold
        self._untold = ""
        if sentence:
            self.said.emit(sentence)
