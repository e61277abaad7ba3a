"""Small students' agents for UCI's interface, and a way to hand them in."""

import csv
import zipfile

from fogwalk.arena.grading.intake.exports import open_export

AGENT = """\
from Agent import Agent

class MyAI(Agent):
    games = 0

    def __init__(self):
        MyAI.games += 1
        self.turns = {turns}

    def getAction(self, stench, breeze, glitter, bump, scream):
        {each_move}
        self.turns -= 1
        return Agent.Action.TURN_LEFT if self.turns >= 0 else Agent.Action.CLIMB
"""


def agent(turns=0, each_move="pass"):
    return AGENT.format(turns=turns, each_move=each_move)


def hand_in(path, files):
    """Write the files into a folder or, if the path ends in .zip, an archive."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.suffix == ".zip":
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in files.items():
                archive.writestr(name, content)
        return
    for name, content in files.items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_text(content, encoding="utf-8")


def submissions_in(folder):
    with open_export(folder, [], print) as export:
        return export.submissions


def grades(out):
    with (out / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row["student"]: row for row in csv.DictReader(file)}


ASSIGNMENT = """\
fogwalk = 1
title = "Caves"
rules = "uci"

[submission]
interface = "uci"

[worlds]
public = 4
secret = 3

[due]
date = 2027-03-01T12:00:00+01:00
penalty = 10

[marks.score]
thresholds = [[-11, 0], [-1, 10]]
sliding = true
"""
