"""Preparing a Moment: its page, its picture, its foes, and the terms of each stage."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker

from rhun_desktop.model import limits
from rhun_desktop.model.grammar import clipped, listed
from rhun_desktop.model.links import Named
from rhun_desktop.model.notebook import PreparedMoment, StageTerms
from rhun_desktop.model.words import STAGES, Stage
from rhun_desktop.rules import actions as a
from rhun_desktop.rules.moment import tally_text
from rhun_ui.art.theme import font, px
from rhun_ui.control.controller import Controller
from rhun_ui.control.live_fields import LiveLine, LiveSpin
from rhun_ui.control.offers import offer_item
from rhun_ui.panels.draw.chances import Chances
from rhun_ui.panels.keeper.dialogs import KeeperBagDialog
from rhun_ui.panels.notebook.own_picture import OwnPicture
from rhun_ui.panels.notebook.page_text import PageText
from rhun_ui.present.offer import offer
from rhun_ui.present.plan import MOST_DRAWS
from rhun_ui.present.words import A_MOMENTS_PAGE
from rhun_ui.widgets.controls import Button, Menu, MenuButton, Run, Tabs
from rhun_ui.widgets.fields import Check
from rhun_ui.widgets.layout import STRETCH, Panel, column, row, scrolled, show_if, show_only
from rhun_ui.widgets.text import Label, hint, set_tip

_SIDE = 290


class _StageCard(Panel):
    def __init__(self, controller: Controller, stage: Stage, setting: Callable[..., a.Action]) -> None:
        name = stage.title()
        self._draws = LiveSpin(
            controller,
            f"Tokens in {name}",
            MOST_DRAWS,
            lambda n: setting(draws=n),
            least=1,
            prefix="Tokens ",
            unset="Tokens vary",
        )
        self._target = LiveSpin(
            controller,
            f"Target in {name}",
            limits.TARGET,
            lambda n: setting(target=n or None),
            least=1,
            prefix="Target ",
            unset="No target",
        )
        for spin in (self._target, self._draws):
            spin.setFixedWidth(px(108))
            spin.setKeyboardTracking(True)  # so that the chances follow each key
        self._chances = Chances(controller, stage, lambda target: controller.dispatch(setting(target=target)))
        self._advice = hint("Left empty, it keeps the terms before it.")
        self._is_first = stage == STAGES[0]
        self._top = row(Label(name, 16, bold=True, display=True), STRETCH)
        terms = row(self._target, self._draws, STRETCH, gap=4)
        super().__init__(column(self._top, terms, self._advice, self._chances, gap=3, margin=8), "raised")

    def show_terms(self, terms: StageTerms | None) -> None:
        now = terms or StageTerms()
        self._target.show_number(now.target or None)
        self._draws.show_number(now.draws or None)
        self._chances.show_terms(now.target, now.draws)
        show_if(self._advice, not terms and not self._is_first)


class PreparedView(Panel):
    def __init__(self, controller: Controller, back_to_play: Run, print_it: Callable[[str], object]) -> None:
        super().__init__()
        self.setAccessibleName("Prepared Moment")
        self._controller = controller
        self._back_to_play, self._print = back_to_play, print_it
        self._moment = PreparedMoment(name="?")
        self.title = LiveLine(
            controller, "Name of the prepared Moment", limits.NAME, lambda name: self._editing(name=name)
        )
        self.title.setProperty("bare", True)
        self.title.setFont(font(24, True, True))
        self.title.setFixedHeight(px(38))
        self.title.returnPressed.connect(self.take_focus)
        self._begin = Button("Begin this Moment", self._begin_it, "primary")
        more = MenuButton("", self._fill_more, arrow=False)
        more.setAccessibleName("More for this Moment")
        self._stages = {
            stage: _StageCard(controller, stage, partial(self._setting, stage)) for stage in STAGES
        }
        stages = column(*self._stages.values())
        self._text = PageText(controller, limits.NOTES, lambda note: self._editing(note=note))
        self._text.editor.setPlaceholderText(A_MOMENTS_PAGE)
        self._text.turned.connect(lambda place: controller.sought.emit(place, ""))
        self._mode = Tabs("Read or write", ("Read", "Write"), pills=True)
        self._mode.currentChanged.connect(lambda: self._text.turn(to_writing=self._mode.currentIndex() == 1))
        self._mode.opened.connect(self.take_focus)
        self.picture = OwnPicture(controller, self._editing, most_height=150)
        self.picture.fit(px(_SIDE - 12))
        self._add_picture = Button(
            "Add a picture…", self.picture.choose, about="The players see it behind the draws."
        )
        self._secret = Check("Keep its targets secret")
        self._secret.clicked.connect(lambda on: controller.dispatch(self._editing(secret=on)))
        self._foes = MenuButton("Foes", self._fill_foes, "The bags that come with it.")
        self._played = hint()
        self._played.setContentsMargins(px(6), 0, 0, 0)
        self.side = side = scrolled(
            column(self.picture, self._add_picture, self._foes, self._secret, stages, STRETCH)
        )
        side.setFixedWidth(px(_SIDE))
        top = row(self.title, self._mode, self._begin, more, gap=8, grow=self.title)
        body = row(self._text, side, gap=12, grow=self._text)
        self.setLayout(column(top, self._played, body, gap=4, margin=12, grow=body))

    def show_moment(self, moment: PreparedMoment, is_turned_to: bool) -> None:
        own = Named(moment.id, "", moment.name)
        if is_turned_to or moment.id != self._moment.id:
            with QSignalBlocker(self._mode):
                self._mode.setCurrentIndex(not moment.note.strip())
            self._text.open(own, moment.note, is_writing=not moment.note.strip())
        self._moment = moment
        self.title.show_text(moment.id, moment.name)
        self._text.show_text(own, moment.note)
        self.picture.show_of(moment)
        if played := moment.played:
            tally = tally_text(played.successes, played.failures) or "no draws"
            self._played.setText(f"Played on Day {played.day}: {tally}")
        show_only({self._played: played, self._add_picture: not moment.portrait})
        self._begin.set_text("Run it again" if played else "Begin this Moment")
        for stage, terms in self._stages.items():
            terms.show_terms(moment.terms.get(stage))
        bags = self._controller.table.bags
        foes = listed(bag.name for bag in bags if bag.id in moment.foes)
        self._foes.set_text(clipped(f"Foes: {foes or 'none'}", 34), "Foes")
        all_hidden = self._controller.table.target_hidden
        self._secret.setChecked(moment.secret or all_hidden)
        self._secret.setEnabled(not all_hidden)
        set_tip(
            self._secret,
            "All targets are secret now." if all_hidden else "From the player screen and exports.",
        )
        show_if(self._secret, self._secret.isChecked() or self._controller.shows("Secret"))
        begin = offer(self._controller.table, a.SetMoment(prepared=moment.id))
        self._begin.set_enabled(begin.enabled)
        set_tip(
            self._begin, begin.why_not or "The players will see its name and its picture, but not its text."
        )

    def take_focus(self, words: str = "", heading: str = "") -> None:
        self._text.go_to(heading, words)

    def _editing(self, **changes: Any) -> a.EditPrepared:
        return a.EditPrepared(prepared=self._moment.id, **changes)

    def _setting(self, stage: Stage, **changes: Any) -> a.Action:
        """A stage that gets its first term takes the other from the stage before."""
        terms = self._moment.terms
        so_far = [terms[each] for each in STAGES[: STAGES.index(stage) + 1] if each in terms]
        new = (so_far[-1] if so_far else StageTerms()).but(**changes)
        wanted = {**terms, stage: new}
        return self._editing(terms={key: each for key, each in wanted.items() if each.target or each.draws})

    def _begin_it(self) -> None:
        self._back_to_play()
        self._controller.dispatch(a.SetMoment(prepared=self._moment.id))

    def _fill_foes(self, menu: Menu) -> None:
        bags, foes = self._controller.table.bags, self._moment.foes
        for bag in bags:
            toggled = [each.id for each in bags if (each.id in foes) != (each is bag)]
            item = offer_item(menu, self._controller, bag.name, self._editing(foes=toggled))
            item.setCheckable(True)
            item.setChecked(bag.id in foes)
        menu.item("A new foe…", lambda: KeeperBagDialog(self, self._controller, None, self._moment).open())

    def _fill_more(self, menu: Menu) -> None:
        self.picture.fill_menu(menu)
        menu.addSeparator()
        menu.item("Print…", partial(self._print, self._moment.id))
        deleting = a.DeletePrepared(prepared=self._moment.id)
        offer_item(menu, self._controller, "Delete this Moment", deleting, about="Undo brings it back.")
