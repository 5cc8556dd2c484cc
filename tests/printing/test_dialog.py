from pathlib import Path
from types import SimpleNamespace

import pytest
from PySide6.QtCore import QPoint, QRect, Qt, QTimer
from PySide6.QtGui import QDesktopServices, QImage
from PySide6.QtWidgets import QAbstractButton, QAbstractSpinBox, QComboBox, QFileDialog, QWidget

from rhun_desktop import Refusal
from rhun_desktop.storage import places
from rhun_ui.art import theme
from rhun_ui.control.settings import PrintSetup, Settings
from rhun_ui.printing.window.dialog import PrintDialog
from rhun_ui.printing.window.turn_dialog import TurnDialog
from tests.printing import tables
from tests.printing.pdf import read_pdf


@pytest.fixture
def opened(qtbot):
    dialogs = []

    def open_dialog(table=None, hero_id=None, look="dark", text_size=100):
        theme.apply(look, text_size)
        settings = Settings.load()
        settings.open_hero = hero_id
        dialog = PrintDialog(None, settings, table)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose, False)
        dialogs.append(dialog)
        qtbot.addWidget(dialog)
        with qtbot.waitActive(dialog):
            dialog.open()
        return dialog

    Settings(printing=PrintSetup()).save()  # or the paper would depend on the computer's locale
    yield open_dialog
    for dialog in dialogs:
        dialog.deleteLater()
    theme.apply("dark")


@pytest.fixture
def saved(qtbot, out):
    def save(dialog):
        with qtbot.waitSignal(dialog.job.succeeded, timeout=20_000):
            dialog.save_pdf(out)
        return read_pdf(out)

    return save


def control(dialog, name):
    (found,) = (each for each in dialog.findChildren(QWidget) if each.accessibleName() == name)
    return found


def choose(dialog, name, text):
    combo = control(dialog, name)
    assert combo.isVisible()
    assert combo.findText(text) >= 0
    combo.setCurrentText(text)


def kinds(dialog):
    combo = control(dialog, "What to print")
    return [combo.itemText(index) for index in range(combo.count())]


def controls(dialog):
    found = dialog.findChildren(QWidget)
    return [each for each in found if isinstance(each, QAbstractButton | QAbstractSpinBox | QComboBox)]


def test_without_a_table_it_offers_what_needs_no_hero(opened):
    assert kinds(opened()) == [
        "Reference cards",
        "Blank ability cards",
        "Tokens: a full set",
        "Markers",
        "Time track",
        "Blank hero sheet",
        "Rules aid",
        "Calibration page",
    ]


def test_each_choice_reaches_the_pdf(opened, saved):
    dialog = opened()
    control(dialog, "No cards").click()
    assert not control(dialog, "Save PDF…").isEnabled()
    assert not control(dialog, "Print…").isEnabled()
    control(dialog, "Dalo cards").setValue(2)
    control(dialog, "Copies").setValue(2)
    choose(dialog, "Paper", "Letter")
    choose(dialog, "Sides", "Two, flip on short edge")
    control(dialog, "Move the backs right").setValue(2)
    control(dialog, "Move the backs down").setValue(-1)
    control(dialog, "Save ink").click()
    assert dialog.status.text() == "1 sheet of Letter, printed on both sides"
    front, back = saved(dialog)
    assert [front.text(card)[:4] for card in front.cards] == ["Dalo"] * 4
    shift = back.cards[0].center() - front.behind(front.cards[0].center(), "duplex-short")
    assert (shift.x(), shift.y()) == pytest.approx((2, -1), abs=0.05)
    assert front.image(1).pixelColor(15, 40).lightness() > 200
    assert dialog.status.text().startswith("Saved")
    control(dialog, "All cards").click()
    assert dialog.printout.sheets == 4


def test_sheets_bags_and_the_overview(opened, saved):
    dialog = opened(tables.sample(), "ilse")
    assert ["IlseoftheFen" in page.text() for page in saved(dialog)] == [True]
    choose(dialog, "Whose sheet", "Every hero")
    assert len(dialog.printout.pages) == 4
    choose(dialog, "What to print", "Tokens: one hero’s bag")
    choose(dialog, "Whose bag", "Tam Brightwater")
    control(dialog, "Token size").setValue(30)
    assert len(saved(dialog)[0].shapes(30, 30)) == sum(tables.sample().find("tam").bag.values())
    choose(dialog, "What to print", "Party overview")
    assert not control(dialog, "Sides").isVisible()
    assert "Partyoverview" in saved(dialog)[0].text()


@pytest.mark.parametrize(
    ("kind", "words"),
    [
        ("Ability cards", "FenSkin"),
        ("Blank ability cards", "Limit"),
        ("Markers", "Seedling"),
        ("Time track", "FullRest"),
        ("Blank hero sheet", "Hero’sname"),
        ("Rules aid", "Therulesinshort"),
    ],
)
def test_the_other_kinds_of_page(opened, saved, kind, words):
    dialog = opened(tables.sample(), "ilse")
    choose(dialog, "What to print", kind)
    text = saved(dialog)[0].text()
    assert words in text
    assert "Maren" not in text


def test_by_hand_the_backs_wait_for_the_stack_to_be_turned(opened, monkeypatch):
    sent = []

    def send(printout, device, progress):
        sent.append((printout.title, len(printout.pages)))
        if len(sent) == 2:
            raise Refusal("Out of paper.")

    monkeypatch.setattr("rhun_ui.printing.window.printer.send", send)
    dialog = opened()
    choose(dialog, "Sides", "Two, turned by hand")
    assert dialog.status.text() == "2 sheets of A4, printed on both sides"
    dialog.print_on(SimpleNamespace(printerName=lambda: "Attic", supportsMultipleCopies=lambda: True))
    assert sent == [("Rhun cards, fronts", 2)]
    turn = dialog.findChild(TurnDialog)
    control(turn, "Print the backs").click()
    assert turn.isVisible()
    control(turn, "Print the backs").click()
    assert sent[1:] == [("Rhun cards, backs", 2)] * 2
    assert not turn.isVisible()


def test_a_folded_sheet_has_no_offset_to_calibrate(opened):
    dialog = opened()
    choose(dialog, "What to print", "Calibration page")
    choose(dialog, "Sides", "One, fold over")
    assert not control(dialog, "Move the backs right").isVisible()
    assert "needs no calibration" in dialog.preview.page.accessibleName()


def test_the_preview_turns_pages_and_follows_the_choices(opened, qtbot):
    dialog = opened()
    page = dialog.preview.page
    seen = [page.grab().toImage()]
    assert not control(dialog, "Previous page").isEnabled()
    control(dialog, "Next page").click()
    assert page.accessibleName() == "Preview: Page 2 of 4 · back"
    seen.append(page.grab().toImage())
    control(dialog, "Save ink").click()
    seen.append(page.grab().toImage())
    assert seen[0] != seen[1] != seen[2]
    for _ in range(5):
        qtbot.keyClick(dialog.focusWidget(), Qt.Key.Key_PageDown)
    assert page.number == 3
    width = page.width()
    control(dialog, "Zoom in").click()
    qtbot.waitUntil(lambda: page.width() > width)


def test_the_save_button_asks_where(opened, qtbot, tmp_path, monkeypatch):
    monkeypatch.setattr(
        "rhun_ui.printing.window.dialog.QStandardPaths.writableLocation", lambda _: str(tmp_path)
    )
    dialog = opened(tables.table(heroes=[{"id": "al", "name": "../Al: <the> Bold"}]), "al")
    control(dialog, "Save PDF…").click()
    with qtbot.waitSignal(dialog.job.succeeded):
        dialog.findChild(QFileDialog).accept()
    assert len(read_pdf(tmp_path / "Al the Bold.pdf")) == 1


@pytest.mark.parametrize("how", ["button", "escape", "close"])
def test_cancelling_leaves_the_old_file(opened, qtbot, out, how):
    dialog = opened()
    out.write_bytes(b"old")
    control(dialog, "Copies").setValue(30)
    with qtbot.waitSignal(dialog.job.advanced):
        dialog.save_pdf(out)
    assert control(dialog, "Pages done").value() >= 1
    assert not dialog.choices.isEnabled()
    if how == "button":
        control(dialog, "Cancel").click()
    elif how == "escape":
        qtbot.keyClick(dialog, Qt.Key.Key_Escape)
    else:
        dialog.close()
    assert dialog.isVisible()
    assert dialog.choices.isEnabled()
    assert "Cancelled" in dialog.status.text()
    assert out.read_bytes() == b"old"
    assert not any(timer.isActive() for timer in dialog.findChildren(QTimer))


def test_a_failed_save_says_why_and_can_be_tried_again(opened, saved, qtbot, tmp_path):
    dialog = opened(tables.sample(), "tam")
    with qtbot.waitSignal(dialog.job.failed):
        dialog.save_pdf(tmp_path / "lost" / "out.pdf")
    assert "folder is not there" in dialog.error.text()
    assert saved(dialog)
    assert not dialog.error.isVisible()
    qtbot.waitUntil(lambda: not any(timer.isActive() for timer in dialog.findChildren(QTimer)))


def test_no_printer(opened, monkeypatch):
    monkeypatch.setattr("rhun_ui.printing.window.printer.QPrinterInfo.availablePrinterNames", list)
    dialog = opened()
    control(dialog, "Print…").click()
    assert "No printer" in dialog.error.text()


def test_the_setup_is_remembered(opened):
    dialog = opened()
    choose(dialog, "Paper", "Letter")
    control(dialog, "Move the backs down").setValue(-1.5)
    control(dialog, "Close").click()
    assert opened().choices.request().setup == PrintSetup("letter", offset=(0, -1.5))


def test_the_setup_of_an_earlier_release_is_taken_over_once():
    Settings(theme="light").save()
    (places.app_data() / "printing.json").write_text(
        '{"paper": "letter", "layout": "by-hand", "offset": [1.5, -2], "ink_saving": true, "printer": "Den"}'
    )
    settings = Settings.load()
    assert (settings.theme, settings.printing) == (
        "light",
        PrintSetup("letter", "by-hand", (1.5, -2), True, "Den"),
    )
    settings.printing = PrintSetup(offset=(1, 1))
    settings.save()
    assert Settings.load().printing == PrintSetup(offset=(1, 1))


@pytest.mark.parametrize(
    "damage", [b"\xff", b'{"paper": "a9"}', b'{"offset": [NaN, 0]}', b'{"offset": [0, 80]}']
)
def test_a_damaged_setup_is_forgotten(damage):
    Settings(theme="light").save()
    (places.app_data() / "printing.json").write_bytes(damage)
    assert Settings.load() == Settings(theme="light")


def test_secrets_are_printed_only_where_the_box_for_them_shows(opened, saved):
    table = tables.table(
        heroes=[{"name": "Al"}],
        custom_tokens=[{"id": "doom", "name": "Doom", "hidden": True}],
        bags=[{"id": "vel", "name": "Vel", "hidden": True, "tokens": {"doom": 3}}],
    )
    dialog = opened(table)
    control(dialog, "No cards").click()
    assert dialog.printout is None
    control(dialog, "Hidden bags’ tokens too").setChecked(True)
    assert "Doom" in saved(dialog)[0].text()
    choose(dialog, "What to print", "Hero sheets")
    assert "Doom" not in saved(dialog)[0].text()


def test_the_theme_never_reaches_the_paper(opened, saved):
    pictures = []
    for look, text_size in (("dark", 100), ("light", 200)):
        dialog = opened(tables.sample(), "tam", look, text_size)
        pages = saved(dialog)
        choose(dialog, "What to print", "Reference cards")
        control(dialog, "No cards").click()
        for name in ("Dalo cards", "Gain cards"):
            control(dialog, name).setValue(1)
        pictures.append([page.image() for page in pages + saved(dialog)])
    assert pictures[0] == pictures[1]


def test_every_control_has_a_name_and_is_reached_by_tab(opened, qtbot):
    dialog = opened(tables.sample())
    assert all(each.accessibleName() for each in controls(dialog))
    assert dialog.focusWidget() is control(dialog, "What to print")
    reached = []
    while dialog.focusWidget() not in reached:
        reached.append(dialog.focusWidget())
        qtbot.keyClick(dialog.focusWidget(), Qt.Key.Key_Tab)
    assert {each for each in controls(dialog) if each.isVisible() and each.isEnabled()} <= set(reached)
    names = [each.accessibleName() for each in reached]
    assert names[:3] == ["What to print", "Paper", "Sides"]
    assert names[-4:] == ["Close", "Save pictures…", "Save PDF…", "Print…"]


@pytest.mark.parametrize("text_size", [100, 200])
def test_it_fits_a_small_screen(opened, qapp, text_size):
    dialog = opened(tables.crowded(), "h0", text_size=text_size)
    dialog.resize(1000, 544)
    for kind in kinds(dialog):
        choose(dialog, "What to print", kind)
        qapp.processEvents()
        assert (dialog.width(), dialog.height()) == (1000, 544)
        assert dialog.choices.width() <= dialog.choices.parentWidget().width()
        for name in ("Print…", "Next page", "Zoom in"):
            button = control(dialog, name)
            assert dialog.rect().contains(QRect(button.mapTo(dialog, QPoint()), button.size()))


def test_what_was_saved_can_be_opened(opened, saved, out, monkeypatch):
    asked = []
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: asked.append(Path(url.toLocalFile())))
    dialog = opened()
    assert not control(dialog, "Open it").isVisible()
    saved(dialog)
    control(dialog, "Open it").click()
    assert asked == [out]
    choose(dialog, "Paper", "Letter")
    assert not control(dialog, "Open it").isVisible()


@pytest.fixture
def save_pictures(qtbot, tmp_path):
    def save(dialog):
        qtbot.mouseClick(control(dialog, "Save pictures…"), Qt.MouseButton.LeftButton)
        (chooser,) = (each for each in dialog.findChildren(QFileDialog) if each.isVisible())
        chooser.setDirectory(str(tmp_path))
        with qtbot.waitSignal(dialog.job.succeeded, timeout=20_000):
            chooser.accept()

    return save


def test_pictures_go_in_a_new_folder_each_time(opened, save_pictures, tmp_path):
    dialog = opened()
    control(dialog, "No cards").click()
    control(dialog, "Dalo cards").setValue(3)
    for _ in range(2):
        save_pictures(dialog)
    folders = sorted(tmp_path.glob("Rhun cards*"))
    assert [sorted(file.name for file in folder.iterdir()) for folder in folders] == [
        ["dalo-back.png", "dalo-front.png"]
    ] * 2


@pytest.mark.parametrize(
    ("sides", "names", "size"),
    [
        ("For a print shop", ("dalo-front", "dalo-back"), (825, 1125)),
        ("For Tabletop Simulator", ("fronts-1", "backs-1"), (1488, 2078)),
    ],
)
def test_pictures_follow_the_sides(opened, save_pictures, tmp_path, sides, names, size):
    dialog = opened()
    control(dialog, "No cards").click()
    control(dialog, "Dalo cards").setValue(3)
    choose(dialog, "Sides", sides)
    save_pictures(dialog)
    made = {file.stem: QImage(str(file)).size().toTuple() for file in (tmp_path / "Rhun cards").iterdir()}
    assert made == dict.fromkeys(names, size)


def test_a_deck_says_what_to_enter_and_is_not_for_paper(opened):
    dialog = opened()
    choose(dialog, "Sides", "For Tabletop Simulator")
    assert dialog.status.text() == "Width 5, Height 4, Number 18"
    assert dialog.preview.page.accessibleName() == "Preview: Page 1 of 2 · front"
    assert not any(control(dialog, name).isEnabled() for name in ("Save PDF…", "Print…"))
    control(dialog, "No cards").click()
    assert not control(dialog, "Save pictures…").isEnabled()
    control(dialog, "Close").click()
    assert Settings.load().printing == PrintSetup()


def test_a_shape_and_a_print_shop(opened, saved):
    dialog = opened()
    choose(dialog, "What to print", "Markers")
    choose(dialog, "Shape", "Hexagon: straight cuts")
    assert len(saved(dialog)[0].shapes(28.87, 25, give=0.05)) == 60
    choose(dialog, "What to print", "Reference cards")
    choose(dialog, "Sides", "For a print shop")
    assert dialog.status.text() == "36 pages of 69 × 94 mm"
    assert not control(dialog, "Paper").isVisible()
    assert not control(dialog, "Print…").isEnabled()
