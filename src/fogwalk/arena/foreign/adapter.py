"""What all protocols share: finding the bot, keeping its process, and turning failures into faults."""

import os
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, ClassVar

from fogwalk.arena.foreign.build import is_intact
from fogwalk.arena.foreign.choice import Candidate, ChosenBot, choose
from fogwalk.arena.foreign.machine import TOOL_FOR, check_tools, tool
from fogwalk.arena.foreign.notes import NOTES_LINE, PrintsWithNotes, from_line
from fogwalk.arena.foreign.sources import C_HEADERS, C_SOURCES, files_beside, files_under
from fogwalk.arena.foreign.withholding import withheld_folders
from fogwalk.arena.isolation import Confined, Ended, Limits, Program
from fogwalk.core.bot import Bot, BotFault
from fogwalk.core.errors import InputError, MachineError
from fogwalk.core.files.text import explained
from fogwalk.core.files.writing import cache_dir
from fogwalk.core.game import Briefing, Result, Rules
from fogwalk.core.scene import Notes

HOSTS = Path(__file__).resolve().with_name("hosts")  # our programs that load a bot and speak for it
PYTHON_STARTUP = HOSTS / "python_startup"
MAX_STEP_PRINTS = 16_384  # characters
HOST_FAULTS = ("did not build", "crashed", "out of memory", "illegal action", "waited for the keyboard")


class Adapter(ABC):
    """One bot, for a block of games. Calling it with a briefing starts a game."""

    KIND: ClassVar[str]
    SUFFIXES: ClassVar[tuple[str, ...]]  # of its main source file
    RULES: ClassVar[tuple[str, ...]] = ()  # the built-in rule sets that it is meant for, to name in messages
    ACTIONS: ClassVar[tuple[str, ...]] = ()  # that any rules must offer, for it to play them
    SENSES: ClassVar[tuple[str, ...]] = ()  # that their percepts must have
    SOUGHT: ClassVar[str]  # what marks such a bot in a folder
    EXAMPLE: ClassVar[str]
    STARTING_SECONDS: ClassVar[float] = 10  # allowed on top of the limits, until its first answer

    process: Confined
    started: Program  # what the process runs

    def __init__(self, what: str, rules: Rules[Any], limits: Limits, hidden: Iterable[Path]) -> None:
        self.rules, self.limits = rules, limits
        self.hidden = [*hidden, cache_dir("builds").parent]
        self.environment = {"PYTHONPATH": str(PYTHON_STARTUP)}
        if limits.withhold:
            self.hidden += withheld_folders()
            self.environment["FOGWALK_WITHHELD"] = os.pathsep.join(map(str, withheld_folders()))
        self.prints = PrintsWithNotes()
        self.games = 0  # begun so far
        self.running = False
        self.is_watched = False  # someone asks for its notes or prints after each action
        self._tools_work = False
        self._loading_fault: BotFault | None = None
        self.locate(what)

    # Where the bot is.

    @classmethod
    def plays(cls, rules: Rules[Any]) -> bool:
        senses = getattr(getattr(rules, "percept_type", None), "_fields", ())
        return set(cls.ACTIONS) <= set(rules.actions) and set(cls.SENSES) <= set(senses)

    @classmethod
    @abstractmethod
    def candidates(cls, files: Sequence[Path]) -> list[Candidate]:
        """Each of the files that could be the main source file of such a bot."""

    @classmethod
    def choice_in(cls, what: str) -> ChosenBot:
        path = Path(what).expanduser()
        with explained(path):
            path = path.resolve(strict=True)
            if not path.is_dir():
                return ChosenBot("", path, "")
            candidates = cls.candidates(files_under(path))
        if not candidates:
            raise InputError(f"{what}: no such bot in this folder. Looked for: {cls.SOUGHT}")
        return choose([("", candidate) for candidate in candidates], path)

    @classmethod
    def own_files(cls, what: str) -> list[Path]:
        return files_beside(cls.choice_in(what).entry)

    @classmethod
    def rerooted(cls, what: str, move: Callable[[Path], Path]) -> str:
        return str(move(cls.choice_in(what).entry))

    # The protocol.

    def locate(self, what: str) -> None:
        """Find the bot and the tools that it needs, or raise InputError."""
        self.entry = self.choice_in(what).entry
        if self.entry.suffix in C_HEADERS:
            sources = map(self.entry.with_suffix, C_SOURCES)
            self.entry = next(filter(Path.exists, sources), self.entry)
        if self.entry.suffix.lower() not in self.SUFFIXES:
            raise InputError(f"{what}: a {self.KIND}: bot is {self.SOUGHT}, or a folder that holds it")
        if self.entry.suffix in TOOL_FOR:
            tool(TOOL_FOR[self.entry.suffix])

    @abstractmethod
    def program(self, briefing: Briefing) -> Program:
        """What to run, built if need be."""

    def greet(self) -> None:
        """Wait for a new process to have loaded the bot. If that fails, it is not tried again."""
        if self.answer() != "ready":
            raise BotFault("crashed", "it wrote to its host's channel")
        self.process.watch.grace = 0

    @abstractmethod
    def begin(self, briefing: Briefing, fresh: bool) -> None:
        """Start a game. The process is `fresh` if it has played none."""

    @abstractmethod
    def act(self, percept: Any) -> str: ...

    @abstractmethod
    def finish(self, result: Result) -> None: ...

    def notes(self) -> Notes | None:
        """The notes for the latest action, if the protocol carries any."""
        return None

    def answer(self) -> str:
        line = self.process.receive()
        self.check_answer(line)
        return line

    def check_answer(self, line: str) -> None:
        """Our hosts report a fault as `!name`, a tab, and lines parted by tabs."""
        if line[:1] == "!":
            name, _, detail = line[1:2000].partition("\t")
            raise BotFault(
                name if name in HOST_FAULTS else "crashed", self.explain(detail.replace("\t", "\n"))
            )

    def explain(self, detail: str) -> str:
        """A host's report of a fault, as people should read it."""
        return detail

    # The process.

    def __call__(self, briefing: Briefing) -> Bot:
        self.games += 1
        if self.is_watched and self.running:
            self.process.drain.catch_up()  # what the last game left is not this one's
        printed_before = self.prints.size
        self.start(briefing)
        return IsolatedBot(briefing, self, printed_before)

    def start(self, briefing: Briefing) -> None:
        if self._loading_fault:
            raise self._loading_fault.with_traceback(None)
        if fresh := not self.running:
            try:
                program = self.program(briefing)
                self.started = replace(program, tools=[*program.tools, HOSTS], environment=self.environment)
                self.process = Confined(self.started, self.limits, self.hidden, self.prints)
                self.running = True
                self.process.watch.grace = self.STARTING_SECONDS
                self.timed(self.greet)
            except BotFault as fault:
                self._loading_fault = fault
                raise
        self.process.watch.game += 1
        self.timed(self.begin, briefing, fresh)

    def timed(self, step: Callable[..., Any], *arguments: Any) -> Any:
        """Take one step of the protocol, on the bot's clock. A fault ends the process."""
        watch = self.process.watch
        watch.move += 1
        watch.waiting = True
        try:
            return step(*arguments)
        except (BotFault, MachineError) as error:
            self.close_after(error)
            raise
        finally:
            watch.waiting = False

    def close_after(self, error: BotFault | MachineError) -> None:
        self.close()
        if isinstance(error, BotFault):
            self.check_machine(error)

    def check_machine(self, fault: BotFault) -> None:
        """Raise MachineError if a fault is this machine's and not the bot's."""
        if (build := self.started.build) and not is_intact(build):
            raise MachineError(f"the build in {build} was deleted or damaged while in use; run this again")
        if isinstance(fault, Ended) and not self._tools_work:
            check_tools(self.started, self.hidden)
            self._tools_work = True

    def end(self, result: Result) -> None:
        """End a game. Its result stands, whatever happens here."""
        try:
            if result.outcome == "fault":  # after an illegal action, too, it starts afresh
                self.close()
            elif self.running:
                self.timed(self.finish, result)
        except BotFault as fault:
            self.prints.add(f"\n[after the game: {fault.name}: {fault.detail}]\n".encode())

    def close_gently(self) -> None:
        """Close after a block that went as planned."""
        self.close()

    def close(self) -> None:
        if self.running:
            self.running = False
            self.process.close()


class IsolatedBot(Bot):
    """Stands in for the bot in one game. To follow it, ask for its notes or prints after every action."""

    def __init__(self, briefing: Briefing, adapter: Adapter, printed_before: int) -> None:
        self.briefing, self.adapter = briefing, adapter
        self._read_so_far = printed_before
        self._unread = self._notes_line = ""

    def act(self, percept: Any) -> str:
        """This is `Adapter.timed`, written out because it runs for every action."""
        adapter = self.adapter
        watch = adapter.process.watch
        watch.move += 1
        watch.waiting = True
        try:
            return adapter.act(percept)
        except (BotFault, MachineError) as error:
            adapter.close_after(error)
            raise
        finally:
            watch.waiting = False

    def notes(self) -> Notes:
        """Those that came by the protocol, or else the game's latest printed line of notes."""
        notes = self.adapter.notes()
        self._read_prints()
        return notes or from_line(self._notes_line, self.briefing)

    def printed(self) -> str:
        """What the bot has printed since this was last called, less its lines of notes."""
        self._read_prints()
        text, self._unread = self._unread, ""
        return text

    def finish(self, result: Result) -> None:
        self.adapter.end(result)

    def _read_prints(self) -> None:
        adapter = self.adapter
        adapter.is_watched = True
        adapter.process.drain.catch_up()
        text, self._read_so_far = adapter.prints.since(self._read_so_far)
        if lines := NOTES_LINE.findall(text):
            self._notes_line = lines[-1]
        self._unread = (self._unread + NOTES_LINE.sub("", text))[-MAX_STEP_PRINTS:]
