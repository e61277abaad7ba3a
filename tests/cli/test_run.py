import json
import shlex
import subprocess
import sys

import pytest

from fogwalk.arena.workers import FILES_AT_A_TIME
from tests.support import COMMAND, ROOT, fogwalk, json_lines

FIRST_BOT = ROOT / "examples" / "first_bot.py"
FRAGILE = """\
from fogwalk import Bot

class Fragile(Bot):
    def act(self, percept):
        print("thinking")
        return ["climb"][percept.breeze]
"""
FORGETS_NOTHING = """\
from fogwalk import Bot

games = []

class Counter(Bot):
    def __init__(self, briefing):
        games.append(self)
        self.plan = ["climb"] + ["left"] * (len(games) % 7)

    def act(self, percept):
        return self.plan.pop()
"""


def test_the_demo_plays_all_three_games_even_on_an_ascii_terminal(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    printed = fogwalk("demo").stdout
    assert printed.count(": won, score") == 3
    assert "?" not in printed


def test_a_summary_is_legible_on_an_ascii_terminal(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    assert " +- " in fogwalk("run", "--rules", "classic", "--bot", "safe", "--games", 9).stdout


def test_an_error_after_the_game_is_told_once_and_the_results_stand(tmp_path):
    (tmp_path / "bot.py").write_text(
        FIRST_BOT.read_text() + "\n    def finish(self, result):\n        1 / 0\n"
    )
    done = fogwalk("run", "--rules", "classic", "--bot", tmp_path / "bot.py", "--games", 5)
    assert done.stderr.count("ZeroDivisionError") == 1
    assert "fault" not in done.stdout


def test_help_loads_nothing_heavy():
    loaded = subprocess.run(
        [sys.executable, "-X", "importtime", *COMMAND[1:], "--help"], capture_output=True, text=True
    )
    assert "demo" in loaded.stdout
    assert not any(
        heavy in loaded.stderr for heavy in ("numpy", "numba", "fastapi", "rich.console", "wumpus")
    )


def test_help_groups_the_commands_by_who_uses_them():
    groups = {part.partition(":")[0]: part for part in fogwalk("--help").stdout.split("\n\n")}
    assert "  grade " in groups["For teachers"] and "  advise " in groups["For robot teams"]


def test_many_games_are_summed_up_and_one_is_drawn():
    assert "95% interval" in fogwalk("run", "--rules", "classic", "--bot", FIRST_BOT, "--games", 20).stdout
    assert "┌─────┬" in fogwalk("run", "--rules", "classic", "--bot", FIRST_BOT, "--animate").stdout


def test_workers_do_not_change_the_games():
    run = "run", "--rules", "uci", "--bot", "safe", "--games", 3000, "--seed", 5
    assert json_lines(*run, "--jobs", 1) == json_lines(*run, "--jobs", 3)


def test_workers_do_not_change_a_bot_that_remembers_earlier_games(tmp_path):
    (tmp_path / "bot.py").write_text(FORGETS_NOTHING)
    run = "run", "--rules", "classic", "--bot", tmp_path / "bot.py", "--games", 120
    alone = json_lines(*run, "--jobs", 1)
    assert len({game["score"] for game in alone}) == 7
    assert alone == json_lines(*run, "--jobs", 3)


def test_generate_writes_the_worlds_that_run_plays(tmp_path):
    fogwalk("generate", "--rules", "uci", "--games", 12, "--seed", 9, "--out", tmp_path, "--format", "UCI")
    from_seed = json_lines("run", "--rules", "uci", "--bot", "safe", "--games", 12, "--seed", 9)
    from_files = json_lines("run", tmp_path, "--rules", "uci", "--bot", "safe")
    assert [game["score"] for game in from_seed] == [game["score"] for game in from_files]


def test_a_record_replays_to_the_same_lines(tmp_path):
    lines = json_lines(
        "run", "--rules", "race", "--bot", "ki", "--rival", "fooker", "--games", 9, "--record", tmp_path / "r"
    )
    replayed = json_lines("replay", tmp_path / "r")
    assert [{key: game[key] for key in lines[0]} for game in replayed] == lines
    assert json_lines("replay", tmp_path / "r", "--game", 4) == replayed[3:4]
    assert len(fogwalk("replay", tmp_path / "r").stdout.splitlines()) == 9


def test_a_crash_shows_the_users_line_and_a_command_that_repeats_it(tmp_path):
    (tmp_path / "my bot.py").write_text(FRAGILE)
    done = fogwalk(
        "run",
        "--rules",
        "classic",
        "--size",
        "5x3",
        "--bot",
        "my bot.py",
        "--games",
        30,
        "--json",
        cwd=tmp_path,
    )
    games = [json.loads(line) for line in done.stdout.splitlines()]
    assert {(game["outcome"], game["score"]) for game in games} == {("left", -1), ("fault", -1000)}
    assert "my bot.py, line 6: IndexError" in done.stderr
    assert 'return ["climb"][percept.breeze]' in done.stderr
    command = shlex.split(done.stderr.partition("To repeat it: fogwalk")[2].splitlines()[0])
    assert "5x3" in command
    assert json_lines(*command, cwd=tmp_path)[0]["fault"] == "crashed"


def test_a_stray_file_is_named_and_the_other_results_stand(tmp_path):
    (tmp_path / "a.txt").write_text(". W\n. G\n")
    (tmp_path / "b.txt").write_text("P G\n. P\n")
    (tmp_path / "[red]notes.md").write_text("Remember the milk\n")
    done = fogwalk("run", tmp_path, "--rules", "classic", "--bot", "safe", "--json")
    assert [json.loads(line)["outcome"] for line in done.stdout.splitlines()] == ["won", "left"]
    assert "[red]notes.md, line 1" in done.stderr
    assert "b.txt: the gold is unreachable" in done.stderr


def test_a_big_folder_read_by_workers_gives_the_same_games_and_notes(tmp_path):
    for number in range(8 * FILES_AT_A_TIME):
        (tmp_path / f"{number}.txt").write_text(f"4 4\n3 3\n{number % 4} 1\n1\n{number % 7} 2\n")
    (tmp_path / "5-stray.txt").write_text("no world")
    run = "run", tmp_path, "--rules", "uci", "--bot", "random", "--games", 600, "--json"
    alone, shared = (fogwalk(*run, "--jobs", jobs) for jobs in (1, 2))
    assert (shared.stdout, shared.stderr) == (alone.stdout, alone.stderr)
    assert "5-stray.txt" in shared.stderr and "pits outside the board" in shared.stderr


def test_ucis_output_file(tmp_path):
    (tmp_path / "worlds").mkdir()
    (tmp_path / "worlds" / "a").write_text(". W\n. G\n")
    (tmp_path / "worlds" / "b").write_text("P G\n. P\n")
    fogwalk("run", "worlds", "--rules", "uci", "--bot", FIRST_BOT, "--uci-output", "out.txt", cwd=tmp_path)
    assert (tmp_path / "out.txt").read_text() == "SCORE: 495.0\nSTDEV: 499.0"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("rn", 'Did you mean "run"?'),
        ("run --rules clasic --bot safe", 'Did you mean "classic"?'),
        ("run --rules classic --bot saef", 'Did you mean "safe"?'),
        ("run --rules classic --bot ucl:x", 'Did you mean "uci"?'),
        ("run --rules classic --bot missing.py", "missing.py: no such file"),
        ("run --rules classic --bot broken.py", "broken.py, line 2: SyntaxError"),
        ("run --rules classic --bot empty.py", "no bot in this file"),
        ("run nowhere --rules classic --bot safe", "nowhere: no such file"),
        ("run --rules classic --bot safe --rival safe", "one player"),
        ("run --rules classic --bot safe --size 4by4", "like 5x4"),
        ("run --rules classic --bot safe --size 999x4", "at most 64"),
        ("run --rules classic --bot safe --pits nan", "a chance from 0 to 1"),
        ("run --rules classic --bot safe --wild", "--wild does not apply to classic"),
        ("run cave.txt --rules classic --bot safe --record cave.txt", "cannot be written too"),
        ("run --rules classic --bot safe --record .", "it is a folder"),
        ("convert cave.txt --rules classic --format wsx --out x", 'Did you mean "wsu"?'),
        ("replay cave.txt", "no records"),
    ],
)
def test_bad_input_is_explained(tmp_path, arguments, message):
    files = {"cave.txt": "..G\n", "broken.py": "x = 1\nx = = 2\n", "empty.py": "x = 1\n"}
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    assert message in fogwalk(*arguments.split(), status=2, cwd=tmp_path).stderr
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == files
