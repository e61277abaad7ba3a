"""What a teacher takes away: grades.csv, Gradescope's results.json, and pages."""

import csv
import io
import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from fogwalk.arena.grading.exam import Exam, Paper
from fogwalk.arena.grading.marks import Scheme
from fogwalk.arena.grading.plots import Axis, histogram
from fogwalk.arena.stats import ranks
from fogwalk.catalog import find_rules
from fogwalk.core.errors import printable
from fogwalk.core.files.record_file import parse_records, to_line
from fogwalk.core.files.writing import file_name, write_whole
from fogwalk.core.game import Outcome
from fogwalk.core.record import Record
from fogwalk.core.seeds import derive

COLUMNS = ("student", "games", "mean", "low", "high", "faults", "mark", "note")

_PAGES = Environment(
    loader=PackageLoader("fogwalk.arena.grading"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


@dataclass(frozen=True)
class Report:
    exam: Exam
    scheme: Scheme
    folder: Path
    viewer: Callable[[Iterable[Record]], str]  # makes one HTML file that replays the records

    @property
    def setting(self) -> str:
        """What everyone played, such as "100 games under race against ki"."""
        games, (_, *rivals) = len(self.exam.schedule), self.exam.match.bots
        words = f"{games:,} game{'s' * (games > 1)} under {self.exam.match.rules.name}"
        return " against ".join([words, *rivals]) + " (lower is better)" * self.scheme.lower_is_better

    def write_student(self, paper: Paper) -> None:
        """A folder that can be handed to the student: it tells nothing of anyone else."""
        folder = self.folder / _home(paper)
        stored = parse_records((line for _, line in paper.worst), paper.student, find_rules)
        worst = [replace(record, bot=paper.student) for record in stored]
        write_whole(folder / "worst.jsonl", "".join(map(to_line, worst)))
        write_whole(folder / "replays.html", self.viewer(worst))
        write_whole(folder / "results.json", json.dumps(self._gradescope([paper]), indent=2))
        self._page(folder, "student.html", paper=paper, worst=worst, bars=histogram(paper.scores))

    def write_class(self, papers: Sequence[Paper]) -> None:
        table = io.StringIO()
        csv.writer(table).writerows([COLUMNS, *(self._row(paper, papers) for paper in papers)])
        text = table.getvalue()
        write_whole(
            self.folder / "grades.csv", text if text.isascii() else "\ufeff" + text
        )  # Excel needs the mark
        write_whole(self.folder / "results.json", json.dumps(self._gradescope(papers), indent=2))
        means = [paper.tally.score for paper in papers]
        ends = [
            mean.value + side * mean.margin if mean.count > 1 else mean.value
            for mean in means
            for side in (-1, 1)
        ]
        self._page(
            self.folder,
            "class.html",
            papers=self.ranked(papers),
            axis=Axis.over(ends),
            bars=histogram(Counter(mean.value for mean in means)),
            home=_home,
            remark=lambda paper: remark(paper, papers),
        )

    def ranked(self, papers: Sequence[Paper]) -> list[tuple[int, Paper]]:
        """The best first, each with its rank."""
        places = ranks([paper.tally.score for paper in papers], self.scheme.lower_is_better)
        return sorted(zip(places, papers, strict=True), key=lambda pair: pair[0])

    def _page(self, folder: Path, template: str, **values: Any) -> None:
        shared = {"setting": self.setting, "scheme": self.scheme}
        write_whole(folder / "index.html", _PAGES.get_template(template).render(shared | values))

    def _row(self, paper: Paper, papers: Sequence[Paper]) -> list[object]:
        figures = [
            value if value is None else round(value, 4) for value in paper.tally.score.as_json().values()
        ]
        faults, mark = paper.tally.outcomes[Outcome.FAULT], self.scheme.mark(paper.tally.score.value)
        shown = "" if mark is None else f"{mark:g}"
        return [
            _cell(paper.student),
            paper.tally.games,
            *figures,
            faults,
            shown,
            _cell(remark(paper, papers)),
        ]

    def _points(self, mean: float) -> float:
        """Points must rise with merit. Where lower is better, they are the margin over a fault's score."""
        if not self.scheme.lower_is_better:
            return round(mean, 2)
        rules = self.exam.match.rules
        game = rules.start(self.exam.schedule[0].world_under(rules))
        game.forfeit()
        return max(0, round(game.result().score - mean, 2))

    def _gradescope(self, papers: Sequence[Paper]) -> dict[str, Any]:
        """Gradescope takes one submission's results; for a class, each student is one of the tests."""
        tests = []
        for paper in papers:
            mean, mark = paper.tally.score, self.scheme.mark(paper.tally.score.value)
            lines = [f"Mean score {mean.format()} over {self.setting}."]
            lines += [f"{_how_often(paper, name)}: {detail}" for name, (_, detail) in paper.faults.items()]
            points = (
                {"score": self._points(mean.value)}
                if mark is None
                else {"score": mark, "max_score": self.scheme.full_mark}
            )
            text = {"output": "\n".join(lines), "output_format": "text", "name_format": "text"}
            tests.append({"name": paper.student, **points, **text})
        if len(papers) > 1:
            return {"tests": tests}
        order = "asc" if self.scheme.lower_is_better else "desc"
        leaderboard = [{"name": "Mean score", "value": round(papers[0].tally.score.value, 2), "order": order}]
        return {"score": tests[0]["score"], "tests": tests, "leaderboard": leaderboard}


def remark(paper: Paper, papers: Sequence[Paper]) -> str:
    """What a teacher should look into."""
    remarks = [
        f"{_how_often(paper, name)}: {_gist(detail)[:200]}".rstrip(": ")
        for name, (_, detail) in paper.faults.items()
    ]
    alike = (other for other in papers if other.fingerprint == paper.fingerprint != "")
    if twins := [other.student for other in alike if other is not paper]:
        remarks.append(
            f"same code as {', '.join(twins[:3])}" + (f" and {len(twins) - 3} more" if twins[3:] else "")
        )
    return "; ".join(remarks)


def _how_often(paper: Paper, fault: str) -> str:
    count, _ = paper.faults[fault]
    return fault if count == paper.tally.games else f"{fault} in {count:,} of {paper.tally.games:,} games"


def _gist(detail: str) -> str:
    """A compiler's first error, which may come after lines that only say where it is; else the first line."""
    error = re.search(r"^\S.*: (?:(?:fatal )?error:|undefined reference).*", detail, re.MULTILINE)
    return error[0] if error else detail.partition("\n")[0]


def _home(paper: Paper) -> str:
    """A name that a student cannot make collide with another's, on any file system."""
    return f"students/{file_name(paper.student)}-{derive(paper.student) % 16**8:08x}"


def _cell(text: str) -> str:
    """Text that no spreadsheet takes for a formula."""
    text = printable(text).replace("\n", " ")
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
