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

from fogwalk.arena.grading.grader import Grader
from fogwalk.arena.grading.marks import Scheme
from fogwalk.arena.grading.reports.plots import Axis, histogram
from fogwalk.arena.grading.results import StudentResults
from fogwalk.arena.stats import ranks
from fogwalk.catalog import find_rules
from fogwalk.core.errors import printable
from fogwalk.core.files.record_file import from_json, to_line
from fogwalk.core.files.writing import file_name, write_whole
from fogwalk.core.game import Outcome
from fogwalk.core.record import Record
from fogwalk.core.seeds import derive

COLUMNS = ("student", "games", "mean", "low", "high", "faults", "mark", "note")

_PAGES = Environment(
    loader=PackageLoader("fogwalk.arena.grading.reports"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


@dataclass(frozen=True)
class Report:
    grader: Grader
    scheme: Scheme
    folder: Path
    viewer: Callable[[Iterable[Record]], str]  # makes one HTML file that replays the records

    @property
    def setting(self) -> str:
        """What everyone played, such as "100 games under race against ki"."""
        games, (_, *rivals) = len(self.grader.schedule), self.grader.match.bots
        words = " against ".join([f"{plural(games, 'game')} under {self.grader.match.rules.name}", *rivals])
        return f"{words} (lower is better)" if self.scheme.lower_is_better else words

    def write_student(self, graded: StudentResults) -> None:
        """A folder that can be handed to the student: it tells nothing of anyone else."""
        folder = self.folder / _folder_of(graded)
        stored = (from_json(json.loads(line), find_rules) for _, line in graded.worst)
        worst = [replace(record, bot=graded.student) for record in stored]
        write_whole(folder / "worst.jsonl", "".join(map(to_line, worst)))
        write_whole(folder / "replays.html", self.viewer(worst))
        write_whole(folder / "results.json", json.dumps(self._gradescope([graded]), indent=2))
        self._page(
            folder, "student.html", graded=graded, worst=worst, bars=histogram(graded.scores or Counter([0]))
        )

    def write_class(self, everyone: Sequence[StudentResults]) -> None:
        table = io.StringIO()
        csv.writer(table).writerows([COLUMNS, *(self._row(graded, everyone) for graded in everyone)])
        text = table.getvalue()
        encoding = "ascii" if text.isascii() else "utf-8-sig"  # Excel needs to be told
        write_whole(self.folder / "grades.csv", text.encode(encoding, "replace"))
        write_whole(self.folder / "results.json", json.dumps(self._gradescope(everyone), indent=2))
        means = [graded.tally.score for graded in everyone if graded.tally.games]
        ends = [
            mean.value + side * mean.margin if mean.count > 1 else mean.value
            for mean in means
            for side in (-1, 1)
        ]
        self._page(
            self.folder,
            "class.html",
            everyone=self.ranked(everyone),
            unplayed=[graded for graded in everyone if not graded.tally.games],
            axis=Axis.over(ends or [0]),
            bars=histogram(Counter([mean.value for mean in means] or [0])),
            folder_of=_folder_of,
            note_on=lambda graded: note_on(graded, everyone),
        )

    def ranked(self, everyone: Sequence[StudentResults]) -> list[tuple[int, StudentResults]]:
        """The best first, each with its rank. Those who have no games are left out."""
        everyone = [graded for graded in everyone if graded.tally.games]
        places = ranks([graded.tally.score for graded in everyone], self.scheme.lower_is_better)
        return sorted(zip(places, everyone, strict=True), key=lambda pair: pair[0])

    def _page(self, folder: Path, template: str, **values: Any) -> None:
        shared = {"setting": self.setting, "scheme": self.scheme}
        write_whole(folder / "index.html", _PAGES.get_template(template).render(shared | values))

    def _row(self, graded: StudentResults, everyone: Sequence[StudentResults]) -> list[object]:
        if graded.machine_failure:
            return [_cell(graded.student), 0, "", "", "", 0, "", _cell(note_on(graded, everyone))]
        figures = [
            value if value is None else round(value, 4) for value in graded.tally.score.as_json().values()
        ]
        faults, mark = graded.tally.outcomes[Outcome.FAULT], self.scheme.mark(graded.tally.score.value)
        shown = "" if mark is None else f"{mark:g}"
        return [
            _cell(graded.student),
            graded.tally.games,
            *figures,
            faults,
            shown,
            _cell(note_on(graded, everyone)),
        ]

    def _points(self, mean: float) -> float:
        """Points must rise with merit. Where lower is better, they are the margin over a fault's score."""
        if not self.scheme.lower_is_better:
            return round(mean, 2)
        return max(0, round(self.grader.fault_result().score - mean, 2))

    def _gradescope(self, everyone: Sequence[StudentResults]) -> dict[str, Any]:
        """Gradescope takes one submission's results; for a class, each student is one of the tests."""
        tests: list[dict[str, Any]] = []
        for graded in everyone:
            if graded.machine_failure:
                tests.append({"name": graded.student, "output": f"Not graded: {graded.machine_failure}"})
                continue
            mean, mark = graded.tally.score, self.scheme.mark(graded.tally.score.value)
            lines = [f"Mean score {mean.format()} over {self.setting}."]
            lines += [f"{_how_often(graded, name)}: {detail}" for name, (_, detail) in graded.faults.items()]
            points = (
                {"score": self._points(mean.value)}
                if mark is None
                else {"score": mark, "max_score": self.scheme.full_mark}
            )
            text = {"output": "\n".join(lines), "output_format": "text", "name_format": "text"}
            tests.append({"name": graded.student, **points, **text})
        if len(everyone) > 1 or everyone[0].machine_failure:
            return {"tests": tests}
        order = "asc" if self.scheme.lower_is_better else "desc"
        leaderboard = [
            {"name": "Mean score", "value": round(everyone[0].tally.score.value, 2), "order": order}
        ]
        return {"score": tests[0]["score"], "tests": tests, "leaderboard": leaderboard}


def plural(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def note_on(graded: StudentResults, everyone: Sequence[StudentResults]) -> str:
    """What a teacher should look into."""
    remarks = [
        f"{_how_often(graded, name)}: {_first_error(detail)[:200]}".rstrip(": ")
        for name, (_, detail) in graded.faults.items()
    ]
    if graded.machine_failure:
        remarks.append(f"not graded: {graded.machine_failure.splitlines()[0]}")
    if graded.why:
        remarks.append(graded.why)
    alike = (other for other in everyone if other.fingerprint == graded.fingerprint != "")
    if same := [other.student for other in alike if other is not graded]:
        remarks.append(
            f"same code as {', '.join(same[:3])}" + (f" and {len(same) - 3} more" if same[3:] else "")
        )
    return "; ".join(remarks)


def _how_often(graded: StudentResults, fault: str) -> str:
    count, _ = graded.faults[fault]
    return fault if count == graded.tally.games else f"{fault} in {count:,} of {graded.tally.games:,} games"


def _first_error(detail: str) -> str:
    """A compiler's first error, which may come after lines that only say where it is; else the first line."""
    error = re.search(r"^\S.*: (?:(?:fatal )?error:|undefined reference).*", detail, re.MULTILINE)
    return error[0] if error else detail.partition("\n")[0]


def _folder_of(graded: StudentResults) -> str:
    """A name that a student cannot make collide with another's, on any file system."""
    return f"students/{file_name(graded.student)}-{derive(graded.student) % 16**8:08x}"


def _cell(text: str) -> str:
    """Text that no spreadsheet takes for a formula."""
    text = printable(text).replace("\n", " ")
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
