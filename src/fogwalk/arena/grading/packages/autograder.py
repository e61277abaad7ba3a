"""Gradescope's autograder: the zip, and what Gradescope tells it of a submission."""

import json
from datetime import datetime, timedelta
from pathlib import Path

from fogwalk.arena.grading.assignment import Assignment, WorldChoice, secret_path
from fogwalk.arena.grading.packages.contents import (
    TOOLS,
    common_files,
    files_beside,
    joined,
    template,
    zipped,
)

# Of Gradescope's time limit, the shares after which no game is begun, and after which the run is ended.
PLAYING_SHARE = 0.75
HARD_SHARE = 0.93


def autograder_zip(assignment: Assignment, secret: WorldChoice | None, minutes: float) -> bytes:
    """Without secret worlds, it marks on the public ones."""
    assert assignment.path
    script = template("run_autograder").decode()
    script = script.replace("@SECONDS@", f"{60 * minutes * PLAYING_SHARE:g}")
    script = script.replace("@HARD_LIMIT@", f"{60 * minutes * HARD_SHARE:g}")
    script = script.replace(" @WORLDS@", " --secret" if secret else "")
    tool = TOOLS.get(Path(str(assignment.entry)).suffix)
    files = {
        "setup.sh": template("setup.sh"),
        "run_autograder": script.encode(),
        "setup/programs.txt": f"{tool[1]} {tool[2]}\n".encode() if tool else b"",
    }
    if secret:
        files[secret_path(Path("assignment.toml")).name] = secret_path(assignment.path).read_bytes()
        files = joined(files, files_beside(assignment.path, secret.paths))
    return zipped(joined(files, common_files(assignment)))


def handing_in(root: Path) -> tuple[datetime | None, float]:
    """When the work was handed in, and the days of extension that the student has on Gradescope."""
    try:
        metadata = json.loads((root / "submission_metadata.json").read_bytes())
        handed_in = datetime.fromisoformat(metadata["created_at"])
    except (OSError, ValueError, LookupError, TypeError):
        return None, 0
    try:
        usual = datetime.fromisoformat(metadata["assignment"]["due_date"])
        own = max(datetime.fromisoformat(user["assignment"]["due_date"]) for user in metadata["users"])
    except (ValueError, LookupError, TypeError):
        return handed_in, 0
    return handed_in, max(0, (own - usual) / timedelta(days=1))
