"""What the kit and the autograder both hold: the assignment, and fogwalk with a way to install it."""

import io
import tomllib
from base64 import urlsafe_b64encode
from collections.abc import Iterable, Mapping
from hashlib import sha256
from importlib.metadata import Distribution, distribution
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from fogwalk.arena.grading.assignment import Assignment
from fogwalk.core.errors import InputError, quote
from fogwalk.core.files.text import explained

Files = dict[str, bytes]  # by name inside the zip

TOOLS = {  # by the entry file's suffix: in words, as a command, and as Ubuntu's package
    ".cpp": ("a C++ compiler", "g++", "g++"),
    ".cc": ("a C++ compiler", "g++", "g++"),
    ".java": ("a Java compiler (a JDK)", "javac", "default-jdk-headless"),
    ".js": ("Node.js", "node", "nodejs"),
}
_PACKAGE = Path(__file__).parents[3]


def template(name: str) -> bytes:
    return (Path(__file__).with_name("templates") / name).read_bytes().replace(b"\r\n", b"\n")


def common_files(assignment: Assignment) -> Files:
    assert assignment.path
    wheel_name, wheel = _wheel()
    files = {
        "assignment.toml": assignment.path.read_bytes(),
        "install.py": template("install.py.txt"),
        "setup/libraries.txt": "".join(f"{library}\n" for library in assignment.libraries).encode(),
        f"setup/{wheel_name}": wheel,
    }
    named = [*filter(None, [assignment.rule_file, assignment.lesson_folder]), *assignment.public.paths]
    return joined(files, files_beside(assignment.path, named))


def files_beside(assignment: Path, paths: Iterable[Path]) -> Files:
    """Files, and the files in folders, named as the assignment names them."""
    files = {}
    for path in paths:
        with explained(path):
            for file in sorted(path.iterdir()) if path.is_dir() else [path]:
                if (
                    file.is_file()
                    and not file.name.startswith(".")
                    and not file.name.endswith(".secret.toml")
                ):
                    files[file.relative_to(assignment.parent).as_posix()] = file.read_bytes()
    return files


def joined(files: Files, more: Files) -> Files:
    for name in files.keys() & more.keys():
        if files[name] != more[name]:
            raise InputError(f"the zip needs the name {quote(name, 80)} for a file of its own; rename yours")
    return files | more


def zipped(files: Mapping[str, bytes]) -> bytes:
    """The same files always give the same bytes."""
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            member = ZipInfo(name)
            member.create_system = 3  # Unix, so that the permissions count
            member.external_attr = (0o100755 if content.startswith(b"#!") else 0o100644) << 16
            archive.writestr(member, content, ZIP_DEFLATED)
    return buffer.getvalue()


def _requirements(installed: Distribution) -> list[str]:
    """In a checkout, the code may need more than it did when it was installed."""
    project = _PACKAGE.parents[1] / "pyproject.toml"
    if _PACKAGE.parent.name == "src" and project.exists():
        return list(tomllib.loads(project.read_text("utf-8"))["project"]["dependencies"])
    return [requirement for requirement in installed.requires or () if "extra ==" not in requirement]


def _wheel() -> tuple[str, bytes]:
    """This very fogwalk as a wheel. It is made from the installed files, as there may be no checkout."""
    installed = distribution("fogwalk")
    paths = (
        path for path in sorted(_PACKAGE.rglob("*")) if path.is_file() and "__pycache__" not in path.parts
    )
    files = {path.relative_to(_PACKAGE.parent).as_posix(): path.read_bytes() for path in paths}
    info = f"fogwalk-{installed.version}.dist-info"
    metadata = ["Metadata-Version: 2.1", "Name: fogwalk", f"Version: {installed.version}"]
    metadata += [f"Requires-Dist: {requirement}" for requirement in _requirements(installed)]
    files[f"{info}/METADATA"] = "".join(f"{line}\n" for line in metadata).encode()
    for name in ("entry_points.txt", "licenses/LICENSE"):
        files[f"{info}/{name}"] = (installed.read_text(name) or "").encode()
    files[f"{info}/WHEEL"] = (
        b"Wheel-Version: 1.0\nGenerator: fogwalk\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
    )
    record = [
        f"{name},sha256={urlsafe_b64encode(sha256(content).digest()).decode().rstrip('=')},{len(content)}\n"
        for name, content in files.items()
    ]
    files[f"{info}/RECORD"] = "".join([*record, f"{info}/RECORD,,\n"]).encode()
    return f"fogwalk-{installed.version}-py3-none-any.whl", zipped(files)
