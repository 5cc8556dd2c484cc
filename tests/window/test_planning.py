"""Planning Gains in the window, and a WorldKeeper's easy, fair and hard."""

from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from rhun_desktop.text.place import Place
from tests.window.driver import LEFT, words

SEER = {"bag": {"potential": 4}, "training": {"threads": "adept"}, "senses": ["sight"], "redraws": 1}


def counted(app):
    app.qtbot.waitUntil(lambda: "Counting" not in app.words)
    return app.words


def test_a_step_of_the_plan_is_chosen_told_and_taken_as_one_undo(play):
    app = play(**SEER)
    app.click("Plan…")
    app.type("Tokens to draw", "2")
    told = counted(app)
    assert "17% for 3 Fatigue" in told and "A Link" in told and "2 × Jatu" in told
    assert "50% with a Redraw" in told and "Lose all when its Journey" in told
    chart = app.find("Step of the plan")
    QTest.mouseClick(chart, LEFT, pos=QPoint(round(chart.spot(5, 0).x()), 40))
    assert "100% for 5 Fatigue" in app.words
    app.press("Left")
    app.click("Take it")
    assert (app.hero().holds("jatu"), app.hero().link, app.hero().counters["fatigue"]) == (3, True, 4)
    assert app.find("Odds: 50% to reach 4 with 2 tokens*")
    app.click("Undo")
    assert (app.hero().bag, app.hero().link) == ({"potential": 4}, False)


def test_the_plan_tells_of_the_other_pathways_and_of_a_draw_that_nothing_helps(play):
    app = play(
        {"name": "Bo"}, bag={"potential": 3}, training={"lore": "adept"}, table={"moment": {"target": 1}}
    )
    app.choose("Gain: Ana", "Plan…")
    assert "Prowess 0% → 100%" in counted(app)
    app.type("Target", "99")
    assert "No Gain helps this draw." in counted(app) and not app.find("Take it").isEnabled()


def test_a_stage_offers_targets_and_says_what_is_likely(play):
    bag = {"stories": 1, "order": 1, "dalo": 1, "potential": 1}
    table = {"prepared": [{"name": "Ford", "terms": {"advance": {"draws": 2}}}], "supply": 3}
    app = play({"name": "Bo", "bag": bag, "conviction": 1}, bag=bag, table=table)
    app.controller.sought.emit(Place("prepared", app.table.prepared[0].id), "")
    app.qtbot.waitUntil(lambda: "easy 75%, fair 50% and hard 25%" in app.words)
    app.wait_for("Hard target in Advance")
    offered = [app.find(f"{name} target in Advance").text() for name in ("Easy", "Fair", "Hard")]
    assert offered == ["Easy · 1", "Fair · 2", "Hard · 3"]
    app.click("Hard target in Advance")
    assert app.table.prepared[0].terms["advance"].target == 3
    likely = "On average 0.7 of 2 succeed, and the failures take 2.0 Redraws from the supply of 3."
    app.qtbot.waitUntil(lambda: likely in words(app.window))


def test_f6_leads_from_a_prepared_moments_text_to_its_terms(play):
    app = play({"name": "Bo"})
    app.menu("Time", "Prepare a Moment")
    app.press("Return", "F6", "Tab", "Tab", "Tab", "4", "Return")
    assert app.table.prepared[0].terms["prepare"].target == 4
