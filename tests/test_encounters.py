"""A prepared Moment brings its picture, foes and Secret, and remembers how it went."""

from rhun_desktop.api import export_notes, import_notes
from rhun_desktop.sharing.view import players_view
from rhun_desktop.storage.reading import read
from tests.support import Game, file_text, picture

MEN = {"id": "men", "name": "Men", "tokens": {"momentum": 3}, "hidden": True}
MILL = {
    "id": "mill",
    "name": "The mill",
    "note": "Smoke. See [[Odo]].",
    "portrait": picture(8, 4),
    "foes": ["men"],
    "secret": True,
    "terms": {"prepare": {"target": 17, "draws": 2}},
}
TABLE = {"bags": [MEN], "prepared": [MILL], "pages": [{"title": "Odo"}]}


def test_its_picture_is_seen_only_while_it_runs_and_its_target_never():
    game = Game({"name": "Bo"}, table=TABLE)
    assert not players_view(game.table).backdrop.preview
    view = players_view(game.do("set_moment", prepared="mill").table)
    assert (view.backdrop.preview, view.table.moment.name) == (MILL["portrait"], "The mill")
    assert not view.table.moment.target and not view.table.bags and not view.table.prepared
    assert not players_view(game.do("end_moment").table).backdrop.preview


def test_it_is_marked_as_played_and_can_be_run_again_with_fresh_foes():
    game = Game({"name": "Bo"}, table=TABLE).do("set_moment", prepared="mill")
    game.do("draw_from", bag="men", count=2).do("record_performance", outcome="success")
    game.do("record_performance", hero="bo", outcome="failure").do("end_moment")
    played = game.table.prepared[0].played
    assert (played.day, played.successes, played.failures) == (1, 1, 1)
    game.do("set_moment", prepared="mill")
    assert game.table.moment.target == 17 and not game.table.bags[0].drawn
    played = game.do("record_performance", outcome="failure").do("end_moment").table.prepared[0].played
    assert (played.successes, played.failures) == (0, 1)


def test_it_goes_to_another_table_with_its_picture_and_foes(tmp_path):
    (one := tmp_path / "one.rhun.json").write_text(file_text(**TABLE))
    (other := tmp_path / "other.rhun.json").write_text(file_text())
    export_notes(one, tmp_path / "out.zip")
    import_notes(other, tmp_path / "out.zip")
    table = read(other).table
    (mill,), (men,) = table.prepared, table.bags
    assert (mill.note, mill.secret, mill.terms["prepare"].target) == (MILL["note"], True, 17)
    assert mill.portrait and mill.foes == (men.id,) and men.hidden
