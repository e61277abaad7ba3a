"""What a teacher takes away: grades.csv, Gradescope's results.json, and pages."""

import csv
import io
import json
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
from fogwalk.core.files import file_name, write_whole
from fogwalk.core.game import Outcome
from fogwalk.core.record import Record
from fogwalk.core.record_file import parse_records, to_line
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
        shared = {"rules": self.exam.match.rules, "games": len(self.exam.deals), "scheme": self.scheme}
        write_whole(folder / "index.html", _PAGES.get_template(template).render(shared | values))

    def _row(self, paper: Paper, papers: Sequence[Paper]) -> list[object]:
        figures = [
            value if value is None else round(value, 4) for value in paper.tally.score.as_json().values()
        ]
        faults, mark = paper.tally.outcomes[Outcome.FAULT], self.scheme.mark(paper.tally.score.value)
        return [_cell(paper.student), paper.tally.games, *figures, faults, mark, _cell(remark(paper, papers))]

    def _gradescope(self, papers: Sequence[Paper]) -> dict[str, Any]:
        """Gradescope takes one submission's results; for a class, each student is one of the tests."""
        tests = []
        for paper in papers:
            mean, mark = paper.tally.score, self.scheme.mark(paper.tally.score.value)
            lines = [f"Mean score {mean.format()} over {paper.tally.games:,} games."]
            lines += [
                f"{name} in {count:,} games: {detail}" for name, (count, detail) in paper.faults.items()
            ]
            points = (
                {"score": round(mean.value, 2)}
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
        f"{name} ({count:,}): {detail.partition(chr(10))[0][:200]}".rstrip(": ")
        for name, (count, detail) in paper.faults.items()
    ]
    twins = [other.student for other in papers if other is not paper and other.digest == paper.digest != ""]
    if twins:
        remarks.append(
            f"same files as {', '.join(twins[:3])}" + (f" and {len(twins) - 3} more" if twins[3:] else "")
        )
    return "; ".join(remarks)


def _home(paper: Paper) -> str:
    """A name that a student cannot make collide with another's, on any file system."""
    return f"students/{file_name(paper.student)}-{derive(paper.student) % 16**8:08x}"


def _cell(text: str) -> str:
    """Text that no spreadsheet takes for a formula."""
    text = printable(text).replace("\n", " ")
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
