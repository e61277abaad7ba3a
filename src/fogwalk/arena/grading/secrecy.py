"""Keeping seeds and the names of secret worlds out of everything that students get back."""

import re
from functools import cached_property
from pathlib import PurePath

from fogwalk.core.record import Record
from fogwalk.core.seeds import derive, game_seed
from fogwalk.core.world_source import Schedule

HIDDEN = "[hidden]"


class Secrets:
    def __init__(self, schedule: Schedule) -> None:
        self._schedule = schedule

    def without(self, text: str) -> str:
        """A bot's own words, less any seed or world's name that it has come across."""
        if not text:
            return text
        for name in self._names:
            if name in text:
                text = re.sub(rf"(?<!\w){re.escape(name)}(?!\w)", HIDDEN, text)
        return re.sub(r"\d{4,}", lambda number: HIDDEN if number[0] in self._seeds else number[0], text)

    def anonymous(self, record: Record, game: int) -> Record:
        """The record of the game with this index, known by its number alone."""
        faults = tuple(fault._replace(detail=self.without(fault.detail)) for fault in record.faults)
        name = f"game {game // self._schedule.tries + 1}"
        # Made anew, so that nothing else comes along, such as the bot's notes.
        shown = Record(record.rules, record.world, record.actions, name, rival=record.rival, faults=faults)
        return shown.knowing(record.result)

    @cached_property
    def _names(self) -> list[str]:
        names = {file.name for file in self._schedule.files}
        stems = {PurePath(name).stem for name in names}
        # A stem such as "cave" or "12" is an everyday word, and tells nothing without its suffix.
        return [*names, *(stem for stem in stems if not stem.isalpha() and not stem.isdigit())]

    @cached_property
    def _seeds(self) -> set[str]:
        """The run's seed, each game's, the seeds of the bots' dice, and those that worlds are named after."""
        games = [game_seed(self._schedule.seed, index) for index in range(self._schedule.games)]
        dice = [derive(seed, "bot", 0) for seed in games]
        dice += [seed % 2**31 for seed in dice]  # as the hosts of other languages are given them
        named = re.findall(r"(?<=seed-)\d+|[1-9]\d{5,}", " ".join(self._names))
        return {*map(str, games), *map(str, dice), *named}
