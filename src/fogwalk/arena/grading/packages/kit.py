"""The students' kit: a handout, a starter, the public worlds and the check."""

from base64 import b64encode
from pathlib import Path

from markdown_it import MarkdownIt

from fogwalk.arena.foreign.starters import starter_files
from fogwalk.arena.grading.assignment import Assignment
from fogwalk.arena.grading.marks import MEASURES
from fogwalk.arena.grading.packages.contents import TOOLS, Files, common_files, joined, template, zipped
from fogwalk.arena.grading.reports.report import render
from fogwalk.catalog import bot_names, find_bot, rules_in_prose
from fogwalk.core.drawing.svg import draw_svg
from fogwalk.core.errors import InputError
from fogwalk.core.files.writing import file_name
from fogwalk.core.play_loop import PlayLoop
from fogwalk.core.scene import Scene
from fogwalk.core.world_source import Schedule

PICTURED_AMONG = 20  # public worlds; the handout shows the one with the longest game
MODEL_BOTS = ("safe", "mapper", "ki", "random")  # the first that the rules have plays in the handout


def kit_zip(assignment: Assignment, public: Schedule) -> bytes:
    """Everything lies in one folder, named after the assignment."""
    assert assignment.interface and assignment.entry
    (_, main), *others = starter_files(assignment.interface, assignment.language).items()
    files = {"handout.html": _handout(assignment, public).encode(), "check.py": template("check.py.txt")}
    files |= {f"agent/{name}": content for name, content in [(assignment.entry, main), *others]}
    if not public.files:
        files |= _world_files(assignment, public)
    files = joined(files, common_files(assignment))
    return zipped({f"{file_name(assignment.title)}/{name}": content for name, content in files.items()})


def model_bot(rules_name: str) -> str:
    """A built-in bot that plays sensibly and starts at once."""
    return next(name for name in MODEL_BOTS if name in bot_names(rules_name))


def _world_files(assignment: Assignment, public: Schedule) -> Files:
    """Numbered as the games are, and in the course's own format if it has one, for its own simulator."""
    rules = assignment.rules
    worlds = [source.world_under(rules) for source in Schedule(public.seed, public.games)]
    format = assignment.interface if assignment.interface in rules.FORMATS else "fogwalk"
    try:
        contents = [rules.write(world, str(format)) for world in worlds]
    except InputError:  # the course's format cannot hold these worlds
        format, contents = "fogwalk", list(map(rules.write, worlds))
    files = {}
    for number, content in enumerate(contents, 1):
        name = f"worlds/game-{number:0{len(str(public.games))}}{rules.SUFFIXES.get(str(format), '.txt')}"
        files[name] = content.encode() if isinstance(content, str) else content
    return files


def _handout(assignment: Assignment, public: Schedule) -> str:
    deadline = assignment.deadline
    tool = TOOLS.get(Path(str(assignment.entry)).suffix)
    return render(
        "handout.html",
        assignment=assignment,
        prose=MarkdownIt("js-default").render(_demoted(rules_in_prose(assignment.rules))),
        pictures=_pictures(assignment, public),
        due=deadline and f"{deadline.date:%A} {deadline.date.day} {deadline.date:%B %Y, %H:%M (%Z)}",
        measures=MEASURES,
        public_worlds=public.games,
        tool=tool and tool[0],
    )


def _demoted(markdown: str) -> str:
    """Without its title, and with its headings one level down, to fit under the handout's own."""
    return markdown.partition("\n")[2].replace("\n## ", "\n### ")


def _pictures(assignment: Assignment, public: Schedule) -> list[tuple[str, str]]:
    rules = assignment.rules
    bots = [find_bot(rules.name, name) for name in (model_bot(rules.name), assignment.rival) if name]
    sources = Schedule(public.seed, min(public.games, PICTURED_AMONG), public.files)
    records = [PlayLoop(rules, source, bots).play() for source in sources]
    record = max(records, key=lambda record: (record.outcome == "won", len(record.actions)))

    def picture(scene: Scene) -> str:
        return b64encode(draw_svg(scene, rules.THEME).encode()).decode()

    pictures = []
    for step, game in enumerate(record.replay()):
        if step == 0:
            pictures.append((picture(game.scene()), "One of the public worlds. Your agent never sees this."))
        if step == len(record.actions) // 3:
            pictures.append(
                (picture(game.scene(0)), "The same world, as far as an agent has sensed it early in a game.")
            )
            break
    return pictures
