"""The Python interface, and the page that describes it."""

import re
from fractions import Fraction

import pytest

import rhun_desktop
from rhun_desktop import FileError, Refusal, apply, check, odds
from rhun_desktop.rules.engine import ACTIONS
from rhun_desktop.storage.schema import schema
from tests.support import DOCS, file_text

GAIN = {"action": "gain", "hero": "ana", "token": "stories"}


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "ana.rhun.json"
    path.write_text(file_text())
    return str(path)


@pytest.fixture
def page():
    return (DOCS / "programs.md").read_text(encoding="utf-8")


def test_apply_check_and_odds_work_together(file):
    assert apply(file, iter([GAIN])) == [
        "Ana gains Stories for 3 Fatigue (Untrained in Lore) and now holds 1."
    ]
    assert check(file)["heroes"][0]["bag"] == {"potential": 9, "stories": 1}
    assert odds(file, "Ana", "Lore", 2) == {0: Fraction(4, 5), 2: Fraction(1, 5)}


@pytest.mark.parametrize(
    ("action", "why", "liftable"),
    [
        ({**GAIN, "token": "dalo"}, "Ana needs a Link", True),
        ({**GAIN, "tokens": 2}, "Tokens: is not a key of this action", False),
        ({**GAIN, "[key]": 2}, r"\[key\]: is not a key", False),
        ({"action": "gain", "hero": "ana"}, "Token: is missing", False),
        ({"action": "dance"}, "There is no action called “dance”", False),
        ("gain", "An action is a JSON object", False),
    ],
)
def test_a_refusal_names_its_action_and_nothing_is_applied(file, action, why, liftable):
    before = check(file)
    with pytest.raises(Refusal, match=f"^Action 2: {why}") as refused:
        apply(file, [GAIN, action])
    assert (refused.value.liftable, check(file)) == (liftable, before)


@pytest.mark.parametrize(("pathway", "draws", "why"), [("luck", 1, "no Pathway"), ("lore", -1, "negative")])
def test_odds_that_make_no_sense_are_refused(file, pathway, draws, why):
    with pytest.raises(Refusal, match=why):
        odds(file, "ana", pathway, draws)


def test_a_file_error_carries_its_path_and_cause(tmp_path):
    with pytest.raises(FileError) as error:
        apply(tmp_path / "gone", [GAIN])
    assert (error.value.path, error.value.cause) == (
        tmp_path / "gone",
        "The file or its folder is not there.",
    )


@pytest.mark.parametrize("name", ACTIONS)
def test_the_page_lists_each_action_with_its_required_and_optional_keys(page, name):
    keys = re.search(rf"^\| `{name}` \|([^|]*)\|", page.split("## Actions")[1], re.MULTILINE)[1]
    required, _, optional = keys.partition("[")
    listed = {key: part is required for part in (required, optional) for key in re.findall(r"\w+", part)}
    assert listed == {key: field.is_required() for key, field in ACTIONS[name].model_fields.items()}


def test_the_page_names_each_key_of_the_file_and_each_python_name(page):
    keys = {key for model in (schema(), *schema()["$defs"].values()) for key in model.get("properties", ())}
    assert {name for name in (*keys, *rhun_desktop.__all__) if not re.search(rf"`{name}[`(]", page)} == set()


def test_the_pages_python_example_runs(page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "ana.rhun.json").write_text(re.search(r"```json\n(.*?)```", page, re.DOTALL)[1])
    code = re.search(r"```python\n(.*?)```", page, re.DOTALL)[1]
    exec(code, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"^# (.*)", code, re.MULTILINE)
