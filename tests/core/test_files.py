import sys

import pytest

from fogwalk import InputError, Source
from fogwalk.core.files.text import MAX_FILE_BYTES, MAX_LINES
from fogwalk.core.files.writing import cache_dir, write_whole, writing


def test_a_failed_write_leaves_the_old_file_and_no_draft(tmp_path):
    write_whole(tmp_path / "kept.txt", "old")
    with pytest.raises(ZeroDivisionError), writing(tmp_path / "kept.txt") as file:
        file.write(b"new")
        raise ZeroDivisionError
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("kept.txt", "old")]


@pytest.mark.skipif(sys.platform == "win32", reason="POSIX permissions")
@pytest.mark.parametrize("mode", [0o600, 0o640, 0o400, 0o755])
def test_an_overwritten_file_keeps_its_permissions_even_as_a_draft(tmp_path, mode):
    (tmp_path / "secret").touch()
    (tmp_path / "secret").chmod(mode)
    with writing(tmp_path / "secret"):
        assert [path.stat().st_mode & 0o777 for path in tmp_path.iterdir()] == [mode, mode]
    assert (tmp_path / "secret").stat().st_mode & 0o777 == mode


def test_a_path_that_cannot_be_used_is_named(tmp_path):
    with pytest.raises(InputError, match="it is a folder"):
        write_whole(tmp_path, "text")
    with pytest.raises(InputError, match=r"missing\.txt: no such file"):
        Source.open(tmp_path / "missing.txt")


def test_a_cache_that_cannot_be_made_moves_elsewhere(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("FOGWALK_CACHE", str(tmp_path / "file"))
    assert cache_dir("topic").is_dir()


def test_too_many_lines_are_refused_before_any_is_parsed():
    assert len(Source("\n" * (MAX_LINES - 1) + "last\n").lines) == 1
    with pytest.raises(InputError, match="limit of 600,000 lines"):
        _ = Source("\n" * MAX_LINES + "one more").lines


def test_lookalikes_are_made_plain_in_lines_but_not_in_the_text_of_records_and_programs():
    source = Source('"a \u201cbig\u201d\xa0cave"')
    assert (source.text, source.lines[0].text) == ('"a \u201cbig\u201d\xa0cave"', '"a "big" cave"')


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"PK\x03\x04", "office document"), (b"\x01\0\0\x07\0", "not a text file"), (None, "limit of 16 MB")],
)
def test_what_is_not_a_small_text_is_refused(data, cause):
    with pytest.raises(InputError, match=cause):
        _ = Source(data or b" " * (MAX_FILE_BYTES + 1)).lines
