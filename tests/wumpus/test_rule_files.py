import json
import pickle
import re
from contextlib import suppress
from dataclasses import fields
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fogwalk
from fogwalk import InputError, Size, Source
from fogwalk.catalog import find_rules, open_rules, rule_file_text, rule_names, rules_in_prose
from fogwalk.core.files.record_file import parse_records, to_line
from fogwalk.wumpus.formats.rule_file import COURSES, course, read_rules, settings_of
from fogwalk.wumpus.formats.rule_keys import SECTIONS, all_keys
from fogwalk.wumpus.rules.cave import CLASSIC
from tests.support import ROOT

COURSE = """fogwalk = 1
base = "classic"

[board]
size = "6x6"
wumpuses = 2
golds = 3
pit_count = 4
[arrows]
count = 2

[score]
action = -2
shot = -30
death = -700
gold = 500
"""
SHIPPED = sorted(path.stem for path in COURSES.iterdir())
KEYS = [key for keys in all_keys().values() for key in keys.values()]


def read(text):
    return read_rules(Source(text, "course.toml"))


def test_a_file_s_keys_reach_the_generator_and_the_game():
    rules = read(COURSE)
    for board in (rules.generate(Random(seed)) for seed in range(20)):
        assert (board.size, len(board.wumpuses), len(board.golds), len(board.pits)) == (Size(6, 6), 2, 3, 4)
    game = rules.start(rules.read(Source("P P P P G\n. G G W W"))[0])
    actions = ["shoot"] * 3 + ["forward", "grab"] * 2 + ["left", "left", "forward", "forward", "climb"]
    for action in actions:
        game.step(action)
    assert (game.outcome, game.score) == ("won", -2 * len(actions) - 2 * 30 + 2 * 500)


def test_what_a_file_leaves_out_is_its_base_s():
    rules, bth = read('base = "BTH"\n[score]\npit = -50'), find_rules("bth")
    assert (rules.placement, rules.ending, rules.scoring.pit) == (bth.placement, bth.ending, -50)
    assert read('base = "bth"\n[board]\npits = 0.1').placement.count("pit") is None
    assert read('base = "hcmus"\n[board]\nwumpuses = 2').placement.count("wumpus") == 2


def test_the_shipped_files_are_the_built_in_caves():
    assert course("classic") == find_rules("classic") == CLASSIC
    assert [name for name in sorted(rule_names()) if rule_file_text(find_rules(name))] == SHIPPED


@pytest.mark.parametrize("name", SHIPPED)
def test_a_printed_file_says_everything_whatever_its_base(name):
    rules = find_rules(name)
    for base in SHIPPED:
        again = read(re.sub(r'base = "\w+"', f'base = "{base}"', rule_file_text(rules)))
        assert settings_of(again) == settings_of(rules)
        assert all(again.generate(Random(seed)) == rules.generate(Random(seed)) for seed in range(5))


def test_every_declared_setting_is_a_key_and_is_in_the_manual():
    page = (ROOT / "docs/reference/rule-files.md").read_text("utf-8")
    declared = {(part, f.name) for part, value in SECTIONS.values() for f in fields(value) if f.metadata}
    assert declared == {(key.part, key.field) for key in KEYS if key.part}
    assert [key.name for key in KEYS if f"| `{key.name}` |" not in page] == []


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: ("# Zoë’s course\n" + text).encode("cp1252"),
        lambda text: (
            text.replace('"6x6"', "“6×6”").replace("-", "−").replace(" ", "\xa0").encode("utf-8-sig")
        ),
        lambda text: text.replace('"6x6"', "[6, 6]").replace("= 500", "= 500.0"),
        lambda text: f"```toml\n{text}```\n",
        lambda text: text.replace("[arrows]\ncount", "[arrows]\n\t'count'"),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(saved):
    assert read(saved(COURSE)) == read(COURSE)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("wumpuses", "wumpusses", 'line 6: unknown [board] key "wumpusses". Did you mean "wumpuses"?'),
        ("[score]", "[scoring]", 'line 12: unknown key or section "scoring". Did you mean "score"?'),
        ("count = 2", "shot = -3", 'line 10: "shot" belongs under [score]'),
        ("[board]\n", "\n", 'line 5: "size" belongs under [board]'),
        ("golds = 3", 'base = "uci"', 'line 7: "base" belongs at the top'),
        ('"classic"', '"clasic"', 'line 2: unknown base "clasic". Did you mean "classic"?'),
        ('"classic"', '"robot"', "A rule file always describes a cave"),
        ("fogwalk = 1", "fogwalk = 2", "line 1: this fogwalk reads rule files of version 1, not 2"),
        ("fogwalk = 1", "My course", "line 1: expected key = value"),
        ("count = 2", 'count = "unlimted"', 'Did you mean "unlimited"?'),
        ("count = 2", "count = -1", "line 10: count is a whole number from 0"),
        ("count = 2", "count = 1.5", "line 10: count is a whole number"),
        ("count = 2", "count = true", "not true"),
        ("count = 2", 'count = "2"', "Leave out the quotation marks"),
        ("count = 2", "count = 2\ncount = 3", 'line 11: "count" is given twice'),
        ("gold = 500", "gold = nan", "line 16: gold is a number"),
        ("gold = 500", "gold = 1,000", 'line 16: "1,000" is not a number as TOML writes it'),
        ('"6x6"', "6x6", "line 5: text needs quotation marks"),
        ('"6x6"', '"65x6"', "line 5: a board has two cells or more and sides of at most 64"),
        ('"6x6"', '{ "6x6" = 0 }', "line 5: the weight"),
        ('"6x6"', '"2x2"', "line 8: a 2x2 board has no room for 4 pits"),
        ("golds = 3", "pits = 0.1", "line 8: give either pits or pit_count"),
        ("pit_count = 4", "pits = 15", "line 8: pits is a number from 0 to 1, not 15"),
        ("golds = 3", "start = [7, 1]", "line 7: the start, (7,1), is outside a 6x6 board"),
        ("golds = 3", "start = [0, 0]", "line 7: start is a cell like [1, 1]"),
        ("gold = 500", "[ending]\ncan_leave = false", "line 17: the game is won by leaving"),
        ("gold = 500", "[ending]\ncan_leave = False", "line 17: write true or false"),
        ("\n\n[board]", "\nsensors = { bumps = true }\n[board]", 'line 3: unknown [sensors] key "bumps"'),
        ("\n\n[board]", "\nsensors.bump = 1\n[board]", "line 3: bump is true or false"),
        ("\n\n[board]", "\nsensors = 1\n[board]", "line 3: write [sensors] on a line of its own"),
        pytest.param("= 500", "= " + "[" * 9000, "nested too deeply", id="deep"),
        pytest.param("= 500", "= 500" + " " * 2**16, "limit of 64 KB", id="large"),
    ],
)
def test_a_mistake_is_refused_with_its_line(old, new, message):
    with pytest.raises(InputError, match=r"^course\.toml") as refusal:
        read(COURSE.replace(old, new))
    assert message in str(refusal.value)


VALUES = [
    "0",
    "1",
    "2",
    "-3",
    "0.5",
    "1e30",
    "inf",
    "true",
    "false",
    "[2, 2]",
    "[]",
    "{}",
    "1979-05-27",
    '"3x2"',
]


@settings(max_examples=300, derandomize=True)
@given(st.sampled_from(SHIPPED), st.lists(st.sampled_from(KEYS), max_size=4, unique_by=id), st.randoms())
def test_any_file_is_refused_or_gives_games_that_replay_from_their_records(base, keys, random):
    text = f'base = "{base}"\n'
    for key in keys:
        text += f"{key.section}.{key.name} = {random.choice([*VALUES, *map(json.dumps, key.words)])}\n"
    try:
        rules = read(text)
    except InputError as error:
        assert re.match(r"course\.toml, line \d+: ", str(error))
        return
    assert read(rule_file_text(rules)) == rules == pickle.loads(pickle.dumps(rules))
    assert rules_in_prose(rules).startswith("# The rules of course\n")
    record = fogwalk.play(rules, "random", seed=random.randrange(99))
    (again,) = parse_records([to_line(record)], "games", find_rules)
    assert (again.rules, again.world, again.result) == (rules, record.world, record.result)


def test_python_takes_a_path_and_sees_a_change_to_the_file(tmp_path):
    path = tmp_path / "classic.toml"
    for gold, given_as in ((7, str), (9, lambda path: path)):
        path.write_text(f"[score]\naction = 0\ngold = {gold}")
        assert fogwalk.play(given_as(path), "safe", world=". .\n. G").score == gold
    assert open_rules(path).name == "classic.toml" and open_rules("classic") == CLASSIC


def test_an_option_on_top_of_a_file_is_kept_in_the_record():
    record = fogwalk.play(read(COURSE), "random", pits=0.05, size="3x3")
    (again,) = parse_records([to_line(record)], "games", find_rules)
    assert (again.rules.pits, again.rules.placement.pit_count, again.world) == (0.05, None, record.world)


def test_finding_rules_by_name_opens_no_file(tmp_path):
    (tmp_path / "course.toml").write_text(COURSE)
    with pytest.raises(InputError, match="unknown rule set"):
        find_rules(str(tmp_path / "course.toml"))


def test_a_record_with_damaged_rules_is_refused():
    line = to_line(fogwalk.play(read(COURSE), "random")).replace('"golds": 3', '"golds": "x"')
    with pytest.raises(InputError, match="games, line 1: in its rules, golds is a whole number"):
        list(parse_records([line], "games", find_rules))


@pytest.mark.parametrize("name", rule_names())
def test_the_prose_names_every_action(name):
    rules = find_rules(name)
    prose = rules_in_prose(rules)
    assert [action for action in rules.actions if f"`{action.split()[0]}" not in prose] == []


def test_the_prose_changes_with_every_key_that_a_player_can_notice():
    unnoticed = set()
    for key in KEYS:
        handouts = set()
        for base in SHIPPED:
            for value in ["0", "2", "0.5", "true", "false", "[2, 2]", "[1, 2]", *map(json.dumps, key.words)]:
                with suppress(InputError):
                    handouts.add(
                        (base, rules_in_prose(read(f'base="{base}"\n{key.section}.{key.name}={value}')))
                    )
        if len(handouts) == len(dict(handouts)):
            unnoticed.add(key.name)
    assert unnoticed == {"extra_pits"}  # it is about world files, not about play
