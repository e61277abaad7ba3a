import json

import pytest

from fogwalk import InputError
from fogwalk.arena.foreign.starters import starter_files
from tests.arena.classroom import agent, grades, hand_in, submissions_in
from tests.support import fogwalk


def notebook(*sources):
    cells = [{"cell_type": "code", "source": source.splitlines(keepends=True)} for source in sources]
    return json.dumps({"cells": [{"cell_type": "markdown", "source": "class is fun"}, *cells]})


EXPLORED = notebook(
    "!pip install fogwalk\n%matplotlib inline\nimport fogwalk\nimport a_plotting_library as plots",
    "PLAN = ['left']\ndef extend():\n    PLAN.append('right')\nextend()\nPLAN += ['climb']",
    "class Mine(fogwalk.Bot):\n    def act(self, percept):\n        return 'forward'",
    "%%time\nclass Mine(fogwalk.Bot):\n    done = -1\n    def act(self, percept):\n"
    "        self.done += 1\n        record = PLAN[self.done]\n        return record",
    "record = fogwalk.play('uci', 'safe')\nplots.show(record)\ninput()",
    "this cell is not Python",
)


def test_a_notebook_is_played_without_the_cells_that_try_it_out(tmp_path):
    hand_in(
        tmp_path / "class", {"ada.ipynb": EXPLORED, "bob/work.ipynb": notebook(agent(4), "MyAI().oops()")}
    )
    hand_in(tmp_path / "class", {"cy.ipynb": notebook(agent(0, "if breeze")), "dee.ipynb": "{"})
    fogwalk("grade", "class", "--rules", "uci", "--games", 2, "--out", "out", cwd=tmp_path)
    rows = grades(tmp_path / "out")
    assert [float(row["mean"]) for row in rows.values()] == [-3, -5, -1000, -1000]
    assert "SyntaxError" in rows["cy"]["note"] and "not a Jupyter notebook" in rows["dee"]["note"]


@pytest.mark.parametrize(
    ("beside", "wins"),
    [(starter_files("uci")["MyAI.py"].decode(), "= 2"), (agent(7), "= 7")],
    ids=["starter", "own"],
)
def test_a_notebook_replaces_a_starter_but_not_the_students_own_file(tmp_path, beside, wins):
    hand_in(tmp_path / "ada", {"MyAI.py": beside, "a.ipynb": notebook(f"%%writefile MyAI.py\n{agent(2)}")})
    assert f"self.turns {wins}".encode() in submissions_in(tmp_path)[0].load().files["MyAI.py"]


def test_a_notebook_with_no_agent_is_no_program(tmp_path):
    hand_in(tmp_path, {"ada.ipynb": notebook("print(1)")})
    with pytest.raises(InputError, match="no source code"):
        submissions_in(tmp_path)[0].load()
