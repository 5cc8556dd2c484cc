"""One of the WorldKeeper's bags. It takes little room until something is drawn from it."""

from rhun_desktop.model.keeper import KeeperBag
from rhun_desktop.model.ruleset import Ruleset
from rhun_desktop.rules import actions as a
from rhun_desktop.text import statements as say
from rhun_desktop.text.statements import told
from rhun_ui.art.palettes import DARK
from rhun_ui.art.theme import colours, px
from rhun_ui.control.controller import Controller
from rhun_ui.control.offers import ActionButton, offer_item
from rhun_ui.panels.draw.drawn_row import DrawnRow
from rhun_ui.panels.draw.felt import Felt, TotalLabel
from rhun_ui.panels.keeper.dialogs import KeeperBagDialog
from rhun_ui.present.draw import foe_draw
from rhun_ui.present.offer import Offer, offer
from rhun_ui.present.plan import MOST_DRAWS
from rhun_ui.widgets.controls import Menu, MenuButton
from rhun_ui.widgets.fields import Combo, Spin, small
from rhun_ui.widgets.layout import STRETCH, Panel, column, row, show_only
from rhun_ui.widgets.text import Elided, Label, set_tip
from rhun_ui.widgets.updating import skip_if_same


class BagCard(Panel):
    def __init__(self, controller: Controller, bag_id: str) -> None:
        self._controller = controller
        self._bag_id = bag_id
        self._name = Elided("", 15, bold=True, display=True)
        self._facts = Label("", 11.5, colours().muted)
        self._count = small(Spin("", 1, MOST_DRAWS, 1), 42)
        set_tip(self._count, "How many tokens a click draws.")
        self._draw = ActionButton(controller, "Draw", small=True)
        self._more = MenuButton("", self._fill_more, "Edit or duplicate.", True, arrow=False)
        self._more.set_kind("quiet")
        self._felt = Felt(
            DrawnRow(44, text_size=10.5), TotalLabel(22), Elided("", 11), Elided("", 11, DARK.muted)
        )
        self._felt.put_words_beside(px(54), margin=2)
        self._pathway = small(Combo("", ()))
        self._pathway.setFixedWidth(px(100))
        self._put_back = ActionButton(controller, small=True)
        names = row(3, self._name, self._facts, self._more, gap=2, grow=self._name)
        controls = row(self._pathway, self._count, self._draw, STRETCH, self._put_back, gap=3)
        super().__init__(column(names, controls, self._felt, gap=3, margin=5), "raised")
        self._count.valueChanged.connect(self._offer_draw)
        self._pathway.currentIndexChanged.connect(self._choose_pathway)

    @property
    def _bag(self) -> KeeperBag:
        return next(bag for bag in self._controller.table.bags if bag.id == self._bag_id)

    @skip_if_same
    def show_bag(self, bag_and_rules: tuple[KeeperBag, Ruleset]) -> None:
        bag, ruleset = bag_and_rules
        facts = ["hidden"] if bag.hidden else []
        facts += [f"{sum(bag.undrawn().values())} inside", *(["for Major Times"] if bag.major_time else [])]
        self._name.setText(bag.name)
        self._facts.setText(" · ".join(facts))
        self._facts.set_colour(colours().wither if bag.hidden else colours().muted)
        self._count.setAccessibleName(f"Tokens to draw from {bag.name}")
        self._more.setAccessibleName(f"More for {bag.name}")
        self._pathway.setAccessibleName(f"Pathway of {bag.name}")
        self._pathway.set_options(
            [("No Pathway", None), *((name, key) for key, name in ruleset.pathways.items())], bag.pathway
        )
        self._draw.set_text("Draw", f"Draw from {bag.name}")
        self._offer_draw()
        self._put_back.set_text("Put back", f"Put back into {bag.name}")
        self._put_back.show_offer(Offer((a.PutBack(bag=bag.id),)))
        self._felt.show_draw(foe_draw(bag, ruleset))
        self._felt.setFixedHeight(px(72 if len(bag.drawn) < 6 else 96))
        show_only({self._felt: bag.drawn, self._put_back: bag.drawn})

    def _offer_draw(self) -> None:
        left = sum(self._bag.undrawn().values())
        draw = a.DrawFrom(bag=self._bag_id, count=max(1, min(left, self._count.value())))
        self._draw.show_offer(offer(self._controller.table, draw, about=told(say.KEEPER_DRAWS)))

    def _choose_pathway(self) -> None:
        self._controller.dispatch(a.EditBag(bag=self._bag_id, pathway=self._pathway.value()))

    def _fill_more(self, menu: Menu) -> None:
        menu.item("Edit…", lambda: KeeperBagDialog(self, self._controller, self._bag).open())
        offer_item(menu, self._controller, "Duplicate", a.DuplicateBag(bag=self._bag_id))
