import base64
import gzip
import json
import re
import subprocess
import sys
import time
from collections import Counter

import psutil
import pytest

from fogwalk.arena.grading.gradebook import first_error
from fogwalk.arena.grading.reports.plots import histogram
from tests.arena.classroom import agent, grades, hand_in
from tests.processes import have_ended, soon
from tests.support import COMMAND, fogwalk

SEED = "730915284466"
GRADE = f"grade class --rules uci --games 60 --seed {SEED} --move-time 0.3 --mark=-5=1 --mark=-1=2".split()
ODD_NAME = "=1+1" if sys.platform == "win32" else "=<script>alert(1)<&script>"


@pytest.fixture(scope="module")
def school(tmp_path_factory):
    folder = tmp_path_factory.mktemp("school")
    hand_in(folder / "class" / "leaves", {"MyAI.py": agent()})
    hand_in(folder / "class" / "dawdles.zip", {"s_team/src/MyAI.py": agent(2, "print('<b>hello</b>')")})
    hand_in(folder / "class" / "fragile", {"MyAI.py": agent(0, "assert not breeze")})
    hand_in(folder / "class" / "loops", {"MyAI.py": agent(0, "while True: pass")})
    hand_in(folder / "class" / "escapes.zip", {"../MyAI.py": agent()})
    hand_in(folder / "class" / "essay", {"report.txt": "I ran out of time."})
    hand_in(folder / "class" / ODD_NAME, {"copy.py": agent(), "report.txt": "All my own work."})
    fogwalk(*GRADE, "--out", "out", cwd=folder)
    return folder


def test_each_student_gets_their_own_result_whatever_the_others_do(school):
    rows = grades(school / "out")
    figures = {
        name: (row["games"], float(row["mean"]), int(row["faults"]), float(row["mark"]))
        for name, row in rows.items()
    }
    assert figures["leaves"] == ("60", -1, 0, 2)
    assert figures["dawdles"] == ("60", -3, 0, 1)
    assert figures["loops"] == figures["escapes"] == figures["essay"] == ("60", -1000, 60, 0)
    assert 5 < figures["fragile"][2] < 40
    assert "MyAI.py, line 11" in rows["fragile"]["note"] and "fogwalk-bot-" not in rows["fragile"]["note"]
    assert rows["loops"]["note"].startswith("timed out")
    assert "leads outside" in rows["escapes"]["note"]
    assert rows["leaves"]["note"].endswith(f"same code as {ODD_NAME}")


def test_names_and_prints_stay_text_and_the_seed_stays_secret(school):
    assert f"'{ODD_NAME}" in grades(school / "out")
    assert "<script" not in (school / "out" / "index.html").read_text(encoding="utf-8")
    (page,) = (school / "out" / "students").glob("dawdles-*/index.html")
    assert "&lt;b&gt;hello" in page.read_text(encoding="utf-8")
    assert not any(SEED in path.read_text(encoding="utf-8") for path in page.parent.iterdir())


def test_a_page_names_the_file_that_was_played_and_shows_no_games_if_none_was(school):
    dawdles, essay = (
        next(school.glob(f"out/students/{name}-*/index.html")).read_text(encoding="utf-8")
        for name in ("dawdles", "essay")
    )
    assert "dawdles.zip/s_team/src/MyAI.py" in dawdles and "Worst games" in dawdles
    assert "report.txt" in essay and "Worst games" not in essay


def test_the_note_on_a_failed_build_is_the_compilers_first_error():
    said = "MyAI.cpp: In function 'f':\nMyAI.cpp:2:9: error: no y\nMyAI.cpp:3:1: error: no z"
    assert first_error(said) == "MyAI.cpp:2:9: error: no y"


def test_a_histogram_is_labelled_at_round_scores():
    assert histogram(Counter([-1026, 980])).labels == [-1000, -500, 0, 500, 1000]


def test_gradescope_gets_each_mark(school):
    tests = json.loads((school / "out" / "results.json").read_text())["tests"]
    assert {"name": "dawdles", "score": 1, "max_score": 2}.items() <= tests[1].items()
    (own,) = (school / "out" / "students").glob("leaves-*/results.json")
    assert json.loads(own.read_text())["score"] == 2


def test_only_a_changed_submission_or_a_damaged_block_is_played_again(tmp_path):
    for name, turns in {"one": 0, "two": 1}.items():
        hand_in(tmp_path / "class" / name, {"MyAI.py": agent(turns)})
    assert "Played 120 new games" in fogwalk(*GRADE, "--out", "out", cwd=tmp_path).stdout
    for last_block in (tmp_path / "out" / "progress").glob("*/50.json"):
        last_block.write_text('{"version": 1, "resu')
    hand_in(tmp_path / "class" / "two", {"MyAI.py": agent(3)})
    assert "Played 70 new games" in fogwalk(*GRADE, "--out", "out", cwd=tmp_path).stdout
    assert [float(row["mean"]) for row in grades(tmp_path / "out").values()] == [-1, -4]


def test_a_run_killed_and_resumed_gives_the_undisturbed_results(tmp_path):
    for number in range(3):  # each remembers its earlier games, and is slow enough to be caught midway
        hand_in(
            tmp_path / "class" / f"s{number}",
            {"MyAI.py": agent(f"MyAI.games % {number + 3}", "__import__('time').sleep(0.004)")},
        )
    fogwalk(*GRADE, "--out", "calm", "--jobs", 3, cwd=tmp_path)
    with subprocess.Popen([*COMMAND, *GRADE, "--out", "out", "--jobs", "1"], cwd=tmp_path) as process:
        while not list(tmp_path.glob("out/progress/*/25.json")):
            assert process.poll() is None
            time.sleep(0.01)
        children = psutil.Process(process.pid).children(recursive=True)
        process.kill()
    assert not (tmp_path / "out" / "grades.csv").exists()
    assert soon(lambda: have_ended(children), seconds=10)
    assert "Played 180" not in fogwalk(*GRADE, "--out", "out", cwd=tmp_path).stdout
    for name in ("grades.csv", "results.json", "index.html"):
        assert (tmp_path / "out" / name).read_bytes() == (tmp_path / "calm" / name).read_bytes()


def test_the_ranking_names_the_rival_and_keeps_its_columns(tmp_path):
    for name in ("ada", "a name that is far too long for any column"):
        hand_in(tmp_path / "class" / name, {"essay.txt": ""})
    command = "grade class --rules race --rival ki --games 1 --out out"
    heading, _, first, second, _, warning, *_ = fogwalk(*command.split(), cwd=tmp_path).stdout.splitlines()
    assert "1 game under race against ki" in heading
    assert first.index("  -1.0") == second.index("  -1.0")
    assert warning.startswith("2 of 2 could not be run")


def test_equal_means_share_a_rank(school):
    page = (school / "out" / "index.html").read_text(encoding="utf-8")
    assert re.findall(r'<tr[^>]*>\s*<td class="number">(\d+)<', page) == ["1", "1", "3", "4", "5", "5", "5"]


def test_without_thresholds_a_mouse_that_never_arrives_gets_no_points(tmp_path):
    hand_in(tmp_path / "class" / "lost", {"essay.txt": ""})
    fogwalk("grade", "class", "--rules", "micromouse", "--games", 1, "--out", "out", cwd=tmp_path)
    assert float(grades(tmp_path / "out")["lost"]["mean"]) == 2000
    assert json.loads((tmp_path / "out" / "results.json").read_text())["score"] == 0


def all_text(folder):
    """Everything in a folder, with the games that replays hold packed."""
    texts = [str(path.relative_to(folder)) for path in folder.rglob("*")]
    texts += [path.read_text(encoding="utf-8") for path in folder.rglob("*") if path.is_file()]
    packed = re.findall(r"H4sI[\w+/=]+", "\n".join(texts))
    assert packed
    return "\n".join([*texts, *(gzip.decompress(base64.b64decode(data)).decode() for data in packed)])


SECRET_WORLD = f"classic-seed-{SEED}-000001"
TELLTALE = f"""\
import fogwalk

class Telltale(fogwalk.Bot):
    def act(self, percept):
        print("dice", self.briefing.seed, "world {SECRET_WORLD}.txt")
        raise ValueError("seed {SEED} of 12345 games")
"""


def test_nothing_handed_back_names_a_seed_or_a_secret_world(tmp_path):
    fogwalk("generate", "--rules", "classic", "--seed", SEED, "--games", 3, "--out", "secret", cwd=tmp_path)
    (tmp_path / "secret" / f"classic-seed-{SEED}-000002.txt").rename(tmp_path / "secret" / "pit-at-3-3.txt")
    hand_in(tmp_path / "class" / "ada", {"bot.py": TELLTALE})
    hand_in(tmp_path / "class" / "bob", {"essay.txt": ""})
    fogwalk("grade", "class", "secret", "--rules", "classic", "--out", "out", cwd=tmp_path)
    text = all_text(tmp_path / "out")
    assert "dice [hidden] world [hidden]" in text and "seed [hidden] of 12345 games" in text
    assert not re.search(f"{SEED}|seed-|pit-at", text)
    assert "game 3" in text


def test_results_that_the_first_release_stored_lose_their_worlds_names(tmp_path):
    fogwalk("generate", "--rules", "uci", "--seed", SEED, "--games", 2, "--out", "secret", cwd=tmp_path)
    hand_in(tmp_path / "class" / "ada", {"MyAI.py": agent()})
    command = ["grade", "class", "secret", "--rules", "uci", "--out", "out"]
    fogwalk(*command, cwd=tmp_path)
    (block,) = tmp_path.glob("out/progress/*/0.json")
    text = re.sub(r"game (\d)", lambda game: f"uci-seed-{SEED}-{int(game[1]) - 1:06}.txt", block.read_text())
    stored = {key: json.loads(text)[key] for key in ("results", "faults", "worst", "printed")}
    block.write_text(json.dumps(stored | {"version": 1}))
    assert "Played 0 new games" in fogwalk(*command, cwd=tmp_path).stdout
    assert SEED not in all_text(tmp_path / "out" / "students") and SEED in block.read_text()
