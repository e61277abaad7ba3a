import json
from random import Random

import pytest

import fogwalk
from fogwalk.core.files.encoding import SAMPLE_BYTES, decode
from tests import support

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_small_grids_of_punctuation_are_decoded_rightly(encoding):
    random = Random(1)
    for _ in range(500):
        symbols, gap = random.choice(["?.BS?", "..PWG", "#.#SG", "0001"]), random.choice(["", *" ,;\t\xa0"])
        width = random.randint(2, 6)
        rows = [gap.join(random.choices(symbols, k=width)) for _ in range(random.randint(2, 5))]
        text = random.choice(["", "Zoë\n", "Übung 3\n", "José’s cave…\n"]) + "\n".join(rows) + "\n"
        assert decode(text.replace("\n", "\r\n").encode(encoding)) == text


def test_bytes_in_no_known_encoding_keep_their_plain_letters():
    assert decode("int x; // 、\n".encode("shift_jis")).startswith("int x; // ")


def record_line(bot):
    data = {"rules": "classic", "bot": bot, "world": ". W\n. G", "actions": ["climb"]}
    return json.dumps(data, ensure_ascii=False) + "\n"


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_a_name_in_a_record_keeps_its_accent(tmp_path, encoding):
    (tmp_path / "games.jsonl").write_bytes((record_line("Ada") + record_line("José")).encode(encoding))
    assert [record.bot for record in fogwalk.read_records(tmp_path / "games.jsonl")] == ["Ada", "José"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("shift", ["", "x"])
def test_a_letter_across_the_end_of_the_sample_changes_nothing(tmp_path, encoding, shift):
    names = ["José", shift + "é" * SAMPLE_BYTES]
    (tmp_path / "games.jsonl").write_bytes("".join(map(record_line, names)).encode(encoding))
    assert [record.bot for record in fogwalk.read_records(tmp_path / "games.jsonl")] == names


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_typed_actions_may_come_from_a_file_in_any_encoding(tmp_path, encoding):
    (tmp_path / "keys.txt").write_bytes("left\r\nclimb\r\n".encode(encoding))
    with (tmp_path / "keys.txt").open() as keys:
        support.fogwalk("play", "--rules", "classic", "--record", tmp_path / "game.jsonl", stdin=keys)
    (record,) = fogwalk.read_records(tmp_path / "game.jsonl")
    assert record.actions == ("left", "climb")
