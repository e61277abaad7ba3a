"""Every example in the README and the manual runs, page by page, in an empty folder."""

import re
import shlex
import shutil
import subprocess
import sys

import pytest

from tests.support import ROOT, fogwalk

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r'^```(\w*)(?: title="([^"]+)")?\n(.*?)^```', re.MULTILINE | re.DOTALL)
RUN_ELSEWHERE = [ROOT / "docs/guides/teacher.md"]  # by tests/arena/grading/test_teachers_guide.py


@pytest.mark.parametrize(
    "page", [page for page in PAGES if page not in RUN_ELSEWHERE], ids=lambda page: page.name
)
def test_examples_run(page, tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    script = ["import doctest"]
    for language, title, text in BLOCK.findall(page.read_text(encoding="utf-8")):
        if title:
            (tmp_path / title).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / title).write_text(text, encoding="utf-8")
        elif language == "console":
            for command in re.findall(r"^\$ fogwalk (.*)", text, re.MULTILINE):
                done = fogwalk(*shlex.split(command, comments=True), cwd=tmp_path, stdin=subprocess.DEVNULL)
                assert "faulted on" not in done.stderr, done.stderr
        elif language == "python" and ">>>" in text:
            script.append(
                f"test = doctest.DocTestParser().get_doctest({text!r}, globals(), {page.name!r}, None, 0)\n"
                "runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)\n"
                "assert not runner.run(test, clear_globs=False).failed\n"
                "globals().update(test.globs)"
            )
        elif language == "python":
            script.append(text)
    (tmp_path / "page_examples.py").write_text("\n".join(script), encoding="utf-8")
    done = subprocess.run([sys.executable, "page_examples.py"], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    text = BLOCK.sub("", page.read_text(encoding="utf-8"))
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)", text):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings
            ]
