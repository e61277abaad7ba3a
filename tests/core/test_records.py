import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fogwalk
from fogwalk.catalog import find_rules
from fogwalk.core.files.record_file import parse_records, to_line

LEAST = {"rules": "classic", "world": ". W\n. G", "actions": ["forward", "grab"]}


def parse(*lines):
    lines = [line if isinstance(line, str) else json.dumps(line) for line in lines]
    return list(parse_records(lines, "games.jsonl", find_rules))


def test_three_keys_are_enough_and_stopping_early_is_unfinished():
    (record,) = parse(LEAST)
    assert (record.outcome, record.score, record.name) == ("unfinished", -2, "games.jsonl")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
def test_records_as_people_save_them(tmp_path, encoding):
    shouted = LEAST | {"actions": ["Forward", "GRAB"]}
    text = f"My games\r\n\r\n{json.dumps(LEAST)}\r\n\r\n{json.dumps(shouted)}"
    (tmp_path / "games.jsonl").write_bytes(text.encode(encoding))
    with pytest.warns(UserWarning, match="line 1 was skipped as a title"):
        assert [record.score for record in fogwalk.read_records(tmp_path / "games.jsonl")] == [-2, -2]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (
            LEAST | {"actions": ["left", "forwards"]},
            'action 2: unknown action "forwards". Did you mean "forward"?',
        ),
        (LEAST | {"actions": ["climb", "left"]}, 'action 2: "left" comes after the game\'s end (left)'),
        (LEAST | {"actions": [3]}, "action 1: 3 is not a word"),
        (LEAST | {"actions": "left"}, '"actions" must be a list'),
        (LEAST | {"rules": "clasic"}, 'Did you mean "classic"?'),
        (LEAST | {"version": 2}, "version 1, not 2"),
        (LEAST | {"options": {"pits": 7}}, "a chance from 0 to 1"),
        (LEAST | {"options": {"self": 7}}, 'unknown classic option "self"'),
        (LEAST | {"rival": "nick"}, "one player"),
        (LEAST | {"world": ". X"}, 'its world, line 1: "X"'),
        ({"rules": "classic"}, 'the key "world" is missing'),
        ('{"rules": ', "not a record"),
        pytest.param("[" * 100_000, "nested too deeply", id="deep"),
    ],
)
def test_a_bad_record_is_refused_with_its_line_and_cause(line, message):
    with pytest.raises(fogwalk.InputError, match=r"games\.jsonl, line 2: ") as refusal:
        parse(LEAST, line)
    assert message in str(refusal.value)


def test_options_and_faults_survive_the_file():
    class Quitter(fogwalk.Bot):
        def act(self, percept):
            raise SystemExit

    record = fogwalk.play("race", "ki", rival=Quitter, seed=4, wild=True, pits=0.05)
    (again,) = parse(to_line(record))
    assert again == record
    assert (again.result, again.final().result(1).outcome) == (record.result, "fault")


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from(["race", "left", "", "4x4"]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["pits", "size", "name", "step", "seat"]), inner, max_size=3)
    ),
    max_leaves=5,
)


@settings(max_examples=300)
@given(st.sampled_from([*LEAST, "options", "faults", "rival", "seed", "name", "version"]), VALUES)
def test_any_value_gives_a_record_or_a_clear_error(key, value):
    try:
        (record,) = parse(LEAST | {key: value})
    except fogwalk.InputError as error:
        assert str(error).startswith("games.jsonl, line 1: ")
    else:
        assert parse(to_line(record))[0].result == record.result
