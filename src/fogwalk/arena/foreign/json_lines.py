"""Our protocol for any language: one JSON object to a line. See docs/reference/other-bots.md."""

import json
import re
from typing import Any

from fogwalk.arena.foreign.commands import CommandAdapter
from fogwalk.arena.foreign.notes import from_json
from fogwalk.arena.isolation import Ended
from fogwalk.core.bot import BotFault
from fogwalk.core.errors import quote
from fogwalk.core.game import Briefing, Result
from fogwalk.core.scene import Notes

VERSION = 1
EXIT_SECONDS = 1  # to handle the last game's end

_ANSWER = re.compile(r'\{\s*"action"\s*:')


class JsonLines(CommandAdapter):
    KIND = "json"
    SOUGHT = "a program in JavaScript, C++, Java or Python that speaks fogwalk's json: protocol"
    EXAMPLE = "bot.js"
    MARK = r"""(?s)\A(?=.*\bpercept\b)(?=.*(?:["']action\\?["']|\baction\s*[:}]))"""

    def begin(self, briefing: Briefing, fresh: bool) -> None:
        self.briefing, self.may_have_left = briefing, not fresh
        self.latest_notes: object = None
        definition = briefing.rules.definition  # of rules that come from a file
        self.tell(
            type="start",
            version=VERSION,
            rules=briefing.rules.name,
            options=briefing.rules.options,
            **({"definition": definition} if definition else {}),
            actions=briefing.rules.actions,
            size=briefing.size and list(briefing.size),
            start=briefing.start,
            heading=briefing.heading,
            goal=sorted(briefing.goal),
            seed=briefing.seed,
        )

    def act(self, percept: Any) -> str:
        self.tell(type="percept", percept=percept)
        try:
            action = self._answer()
        except Ended:
            if not self.may_have_left:
                raise
            self.close()  # it may have ended with the last game, which must not cost it this one
            self.start(self.briefing)
            self.process.watch.waiting = True
            return self.act(percept)
        self.may_have_left = False
        if not isinstance(action, str):
            raise BotFault("illegal action", f"an action is a string, not {quote(action)}")
        return action

    def _answer(self) -> object:
        while True:
            printed, answer = _split(self.process.receive())
            if printed:
                self.prints.add(f"{printed}\n".encode())
            if answer is not None:
                self.process.watch.grace = 0
                self.latest_notes = answer.get("notes", self.latest_notes)
                return answer["action"]

    def notes(self) -> Notes | None:
        return None if self.latest_notes is None else from_json(self.latest_notes)

    def finish(self, result: Result) -> None:
        outcome, score, steps, extras = result
        self.tell(type="end", outcome=outcome, score=score, steps=steps, **extras)

    def close_gently(self) -> None:
        if self.running:
            self.process.end_input(EXIT_SECONDS)
        self.close()

    def tell(self, **message: Any) -> None:
        self.process.send(json.dumps(_plain(message), separators=(",", ":")).encode() + b"\n")


def _plain(value: Any) -> Any:
    """Named tuples become objects."""
    fields = value._asdict() if hasattr(value, "_asdict") else value
    return {key: _plain(item) for key, item in fields.items()} if isinstance(fields, dict) else value


def _split(line: str) -> tuple[str, dict[str, Any] | None]:
    """A line as what was merely printed, and the answer that ends it, if any."""
    for start in (0, *(match.start() for match in list(_ANSWER.finditer(line))[-1:])):
        try:
            answer = json.loads(line[start:])
        except (ValueError, RecursionError):
            continue
        if isinstance(answer, dict) and "action" in answer:
            return line[:start], answer
    return line, None
