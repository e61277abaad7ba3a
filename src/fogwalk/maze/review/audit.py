"""The audit of a maze bot: the `safe` and `wall` marks of its notes, held against what it has sensed."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import inf

from fogwalk.core.audit.findings import Finding, Findings
from fogwalk.core.grid import HEADINGS, Cell
from fogwalk.core.record import Record
from fogwalk.core.scene import Marks, Notes, Piece, Scene
from fogwalk.maze.reasoning.evidence import SAFE, SOLID, Evidence
from fogwalk.maze.review.slips import Claim, Slip, recognise, usual_slips
from fogwalk.maze.rules.base import MazeGame, MazeRules
from fogwalk.maze.rules.scenes import whole_scene
from fogwalk.maze.rules.tiles import OPEN, WALL

NOUNS = {SAFE: "floor", SOLID: "a wall"}


def audit(record: Record, notes: Sequence[Notes]) -> Findings:
    """`notes[i]` is what the bot noted just after it chose action i. Each error is given only once."""
    evidence = Evidence(record)
    notes = notes[: len(evidence.cells)]
    claims = list(_new_claims(notes))
    unsound = [claim for claim in claims if not _is_proved(evidence, claim)]
    wording = _Wording(record, evidence, claims, unsound)
    both = [claim for claim in claims if {SAFE, SOLID} <= set(notes[claim.step].marks[claim.cell])]
    return Findings(
        unsound=tuple(map(wording.unsound, _first_of_each(unsound))),
        missed=tuple(map(wording.missed, sorted(_missed(evidence, notes)))),
        contradictions=tuple(
            map(wording.contradiction, _first_of_each([claim._replace(mark=SOLID) for claim in both]))
        ),
    )


def _is_proved(evidence: Evidence, claim: Claim) -> bool:
    return evidence.proves(claim.mark, claim.cell, claim.step)


def _new_claims(notes: Sequence[Notes]) -> Iterator[Claim]:
    """A claim that is sound stays sound, so only those that the step before lacked need a check."""
    before: Marks = {}
    for step, note in enumerate(notes):
        if note.marks != before:
            for cell in sorted(cell for cell, marks in note.marks.items() if marks != before.get(cell)):
                for mark in (SAFE, SOLID):
                    if mark in note.marks[cell] and mark not in before.get(cell, ()):
                        yield Claim(step, cell, mark)
        before = note.marks


def _first_of_each(claims: list[Claim]) -> list[Claim]:
    return sorted({(claim.cell, claim.mark): claim for claim in reversed(claims)}.values())


def _missed(evidence: Evidence, notes: Sequence[Notes]) -> Iterator[Claim]:
    """Marks are due for the sensed cells beside the bot's trail, until it enters them."""
    for cell, (mark, sensed_at) in evidence.sensed.items():
        due = max(sensed_at, evidence.beside_trail_from(cell))
        if due == inf or cell in evidence.maze.goal:
            continue
        for step in range(int(due), min(evidence.visited_at.get(cell, len(notes)), len(notes))):
            if mark not in notes[step].marks.get(cell, ()):
                yield Claim(step, cell, mark)
                break


def _drifts(record: Record) -> list[Cell]:
    """For each step, how far off a bot would be if it took every blocked move to succeed."""
    games = record.replay()
    game = next(games)
    assert isinstance(game, MazeGame)
    travel = {move.action: move for move in game.rules.costs.moves if not move.turn}
    drifts, before = [(0, 0)], game.cell
    for action, _ in zip(record.actions, games, strict=True):
        x, y = drifts[-1]
        if action in travel and game.bumped:
            move = travel[action]
            heading = HEADINGS[(game.known().facing + move.way) % 8 // 2]
            aim = heading.ahead(before, move.length // game.maze.tiling.pitch)
            x, y = x + aim[0] - game.cell[0], y + aim[1] - game.cell[1]
        drifts.append((x, y))
        before = game.cell
    return drifts


class _Wording:
    """Turns claims into findings, and names the slip behind them where there is one."""

    def __init__(self, record: Record, evidence: Evidence, claims: list[Claim], unsound: list[Claim]) -> None:
        assert isinstance(record.rules, MazeRules)
        self.rules, self.evidence, self.maze = record.rules, evidence, evidence.maze
        self.meant_for: dict[Claim, tuple[Slip, Cell]] = {}
        self.marked_at: dict[tuple[Cell, str], tuple[Slip, Cell]] = {}  # the same, the other way round
        self.illustrated: set[str] = set()
        if unsound:
            self._find_slips(list(usual_slips(self.maze.size, self.maze.start, _drifts(record))), claims)

    def _find_slips(self, slips: list[Slip], claims: list[Claim]) -> None:
        """A slip may be in every mark, or only in the code that marks walls, or floor."""
        of_one_mark = [[claim for claim in claims if claim.mark == mark] for mark in (SAFE, SOLID)]
        for group in (claims, *of_one_mark):
            if found := recognise(slips, group, self.evidence):
                slip, meant = found
                for claim, cell in meant.items():
                    if cell != claim.cell:
                        self.meant_for.setdefault(claim, (slip, cell))
                        self.marked_at.setdefault((cell, claim.mark), (slip, claim.cell))

    def name(self, cell: Cell) -> str:
        return self.rules.name_of(cell, self.maze.size)

    def unsound(self, claim: Claim) -> Finding:
        step, cell, mark = claim
        opposite = SOLID if mark == SAFE else SAFE
        if not self.maze.size.holds(cell):
            kind, why = "a mark outside the maze", "but it is outside the maze"
        elif self.evidence.proves(opposite, cell, step):
            kind, why = "a mark against what was sensed", f"but the bot knows that it is {NOUNS[opposite]}"
        else:
            kind, why = "a mark on an unseen cell", "but the bot has not sensed it"
        why = f"{self.name(cell)} is marked as {NOUNS[mark]}, {why}."
        if claim in self.meant_for:
            slip, meant = self.meant_for[claim]
            kind, why = slip.kind, f"{why} The mark fits {self.name(meant)}: {slip.kind}. {slip.advice}"
        # A picture takes as long as the maze is large, so only the first finding of each kind gets one.
        picture = None if kind in self.illustrated else self.counter_example(claim)
        if picture:
            self.illustrated.add(kind)
        return Finding(step, cell, mark, why, kind, picture)

    def missed(self, claim: Claim) -> Finding:
        step, cell, mark = claim
        sensed_at = self.evidence.sensed[cell][1]
        when = f"Action {sensed_at:,}" if sensed_at else "The first percept"
        kind, why = f"{mark} not marked", f"{when} showed that {self.name(cell)} is {NOUNS[mark]}"
        if (cell, mark) in self.marked_at:
            slip, marked = self.marked_at[cell, mark]
            why += f", but the mark is at {self.name(marked)}: {slip.kind}. {slip.advice}"
            return Finding(step, cell, mark, why, slip.kind)
        return Finding(step, cell, mark, f'{why}, but the notes have no "{mark}" there.', kind)

    def contradiction(self, claim: Claim) -> Finding:
        why = f"{self.name(claim.cell)} is marked as both floor and a wall."
        return Finding(claim.step, claim.cell, claim.mark, why, "both safe and wall")

    def counter_example(self, claim: Claim) -> Scene | None:
        """The true maze, with what the bot had not sensed of this cell set against the claim."""
        maze, tiling = self.maze, self.maze.tiling
        if not maze.size.holds(claim.cell):
            return None
        tiles, border = bytearray(maze.tiles), tiling.blank()
        own = [tiling.gate(claim.cell, way) for way in HEADINGS] if maze.thin else [tiling.index(claim.cell)]
        for tile in own:
            if not border[tile] and self.evidence.tile_sensed_at.get(tile, inf) > claim.step:
                tiles[tile] = WALL if claim.mark == SAFE else OPEN
        scene = whole_scene(replace(maze, tiles=bytes(tiles)), recharger=False)
        return replace(scene, pieces=[Piece(self.evidence.cells[claim.step])])
