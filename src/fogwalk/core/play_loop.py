"""The one play loop."""

import sys
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from fogwalk.core.bot import Bot, BotFault, Entrant, own_frame, own_line, raise_unless_bots_fault
from fogwalk.core.errors import IllegalAction, printable
from fogwalk.core.game import Rules
from fogwalk.core.record import Fault, Record
from fogwalk.core.seeds import derive
from fogwalk.core.world_source import WorldSource


@lru_cache(8)
def _tell_once(message: str) -> None:
    print(message, file=sys.stderr)


class PlayLoop:
    """A game in progress, with a bot in each seat."""

    def __init__(self, rules: Rules[Any], world_source: WorldSource, entrants: Sequence[Entrant]) -> None:
        rules.check_players(len(entrants))
        self.world_source, self.entrants = world_source, entrants
        self.world = world_source.world_under(rules)
        self.game = rules.as_told().start(self.world, len(entrants))
        self.bots: dict[int, Bot] = {}  # by seat; each is made on its first turn, where failing is a fault
        self.actions: list[str] = []
        self.faults: list[Fault] = []

    def play(self) -> Record:
        self.turn(to_the_end=True)
        for seat, bot in self.bots.items():
            try:
                bot.finish(self.game.result(seat))
            except BotFault as fault:  # it comes after the last action, so it is noted but costs nothing
                self.faults.append(Fault(fault.name, fault.detail, len(self.actions), seat))
            except (Exception, SystemExit) as error:  # the result stands, whatever the bot makes of it
                raise_unless_bots_fault(error)
                _tell_once(f"note: after the game, {printable(own_line(error))}")
        return self.record()

    def turn(self, to_the_end: bool = False) -> None:
        """Let the bot whose turn it is act. If it fails, it forfeits."""
        game, bots, take = self.game, self.bots, self.take
        while game.outcome is None:
            try:
                seat = game.seat
                action = (bots[seat] if seat in bots else self._seat_bot(seat)).act(game.percept)
            except KeyboardInterrupt as stop:
                if frame := own_frame(stop):
                    stop.add_note(f"the bot was at {frame.filename}, line {frame.lineno}:\n    {frame.line}")
                raise
            except BotFault as fault:
                self._fault(fault.name, fault.detail)
            except MemoryError:
                self._fault("out of memory", "")
            except (Exception, SystemExit) as error:
                raise_unless_bots_fault(error)
                self._fault("crashed", own_line(error))
            else:
                try:
                    take(action)
                except IllegalAction as error:
                    self._fault("illegal action", str(error))
            if not to_the_end:
                return

    def take(self, action: str) -> None:
        """Carry out an action for the seat whose turn it is."""
        if type(action) is not str:
            if not isinstance(action, str):
                raise self.game.illegal(action)
            action = str(action)  # such as a Heading
        self.game.step(action)
        self.actions.append(action)

    def record(self) -> Record:
        bot, *rival = self.entrants
        record = Record(
            self.game.rules,
            self.world,
            tuple(self.actions),
            name=self.world_source.name,
            bot=bot.name,
            rival=rival[0].name if rival else None,
            seed=self.world_source.seed,
            part=self.world_source.part,
            faults=tuple(self.faults),
            puzzle=self.world_source.puzzle,
        )
        return record.knowing(self.game.result())

    def _seat_bot(self, seat: int) -> Bot:
        briefing = replace(self.game.briefing(seat), seed=derive(self.world_source.seed, "bot", seat))
        self.bots[seat] = self.entrants[seat].make(briefing)
        return self.bots[seat]

    def _fault(self, name: str, detail: str) -> None:
        self.faults.append(Fault(name, detail, len(self.actions), self.game.seat))
        self.game.forfeit()
