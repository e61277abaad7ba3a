"""How strong `expert` is under each Wumpus rule set."""

import csv
import json
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from statistics import mean

from benchmarks._wumpus_bound import upper_bound
from benchmarks.harness import Figure, Setup, fogwalk, run_games
from fogwalk import play
from fogwalk.arena.stats import Mean
from fogwalk.core.game import Outcome, Result
from fogwalk.core.grid import Size
from fogwalk.wumpus.review import review
from fogwalk.wumpus.rules.robot import ROBOT
from tests.wumpus.robot_count import most_without_risk, outcome_chances

HCMUS_PUBLISHED = (-1490, -1490, -970, -1790, 30)  # kieuconghau's program on its own maps 1 to 5
FIRST_RACE_SEED = 84_000_000  # far from the seeds on which the expert was tuned


def measure(setup: Setup) -> Iterator[Figure]:
    yield from tournament(setup)
    yield from real_worlds(setup)
    yield from other_caves(setup)
    yield from courses(setup)
    yield from course_agents(setup)
    yield from robot(setup)
    yield from race(setup)


def tournament(setup: Setup) -> Iterator[Figure]:
    yield beside_safe("uci", setup.count(1_000_000, 200))
    yield Figure("`uci`: no bot can expect more than", upper_bound(setup.count(20, 2)).format())


def real_worlds(setup: Setup) -> Iterator[Figure]:
    if setup.corpus is None:
        return
    ours = {
        game["name"]: game["score"] for game in run_games("uci", "expert", setup.corpus / "uci" / "worlds")
    }
    with (setup.corpus / "uci" / "students.csv").open(newline="") as file:
        students = csv.DictReader(file)
        rows = list(students)
    for student in list(students.fieldnames or ())[1:]:
        lead = average(ours[row["world"]] - int(row[student]) for row in rows)
        yield Figure(
            f"`uci`: {len(rows):,} real worlds",
            f"{mean(ours.values()):.1f}, a paired lead of {lead.format('+')}",
            f"{student}: {mean(int(row[student]) for row in rows):.1f}",
        )


def other_caves(setup: Setup) -> Iterator[Figure]:
    games = setup.count(2000, 50)
    regret = sum(sum(review(play("classic", "expert", seed=seed)).regrets) for seed in range(games))
    yield Figure(f"`classic` 4x4: total regret in {games:,} games", f"{abs(regret):.6f}")
    yield beside_safe("wsu", setup.count(10_000, 50))
    for size in ("5x5", "7x7", "10x10"):
        yield beside_safe("classic", setup.count(5000, 50), "--size", size)


def courses(setup: Setup) -> Iterator[Figure]:
    best = json.loads(fogwalk("solve", "--rules", "bth", "--json"))["value"]
    yield Figure("`bth`: the best expected score, with no limit on actions", f"{best:.6f}")
    yield beside_safe("bth", setup.count(5000, 50))
    yield beside_safe("uic", setup.count(5000, 50))
    yield beside_safe("hcmus", setup.count(300, 10))


def course_agents(setup: Setup) -> Iterator[Figure]:
    if setup.corpus is None:
        return
    ours = [game["score"] for game in run_games("bth", "expert", setup.corpus / "bth" / "generated.txt")]
    with (setup.corpus / "bth" / "students.csv").open(newline="") as file:
        rows = list(csv.DictReader(file))
    for student in list(rows[0])[1:]:
        theirs = [int(row[student]) for row in rows]
        lead = average(own - other for own, other in zip(ours, theirs, strict=True))
        yield Figure(
            f"`bth`: {len(rows):,} maps of the course's generator",
            f"{mean(ours):.1f}, a paired lead of {lead.format('+')}",
            f"{student}: {mean(theirs):.1f}",
        )
    maps = [setup.corpus / "hcmus" / f"kieuconghau-map_{number}.txt" for number in range(1, 6)]
    expert, safe = ([game["score"] for game in run_games("hcmus", bot, *maps)] for bot in ("expert", "safe"))
    beside = f"kieuconghau's program: {listed(HCMUS_PUBLISHED)}; `safe`: {listed(safe)}"
    yield Figure("`hcmus`: five published maps", listed(expert), beside)


def listed(scores: Sequence[float]) -> str:
    return f"{sum(scores):g} in all ({', '.join(f'{score:g}' for score in scores)})"


def robot(setup: Setup) -> Iterator[Figure]:
    """Counted, not sampled: each board is played, and weighted by its chance under the generator."""
    for size in (Size(3, 2),) if setup.quick else (Size(4, 4), Size(4, 3)):
        expert, safe = (outcome_chances(bot, size, ROBOT.pits) for bot in ("expert", "safe"))
        most = most_without_risk(size, ROBOT.pits)
        short = "exactly the most" if expert["won"] == most else f"{float(most - expert['won']):.1e} short"
        yield Figure(
            f"`robot`: every {size} board",
            f"won {float(expert['won']):.4%}, {short}; died {float(expert.get('died', 0)):.4%}",
            f"the most with no risk: {float(most):.4%}; `safe`: won {float(safe['won']):.4%}",
        )


def race(setup: Setup) -> Iterator[Figure]:
    """Each board is raced from both seats, and the two races are one sample."""
    boards = setup.count(3000, 10)
    seeds = range(FIRST_RACE_SEED, FIRST_RACE_SEED + boards)
    for kind, rival in product(("fair", "wild"), ("nick", "ki", "fooker")):
        races = [results for seed in seeds for results in both_seats(rival, seed, wild=kind == "wild")]
        ours, theirs = zip(*races, strict=True)
        score = average((own.score for own in ours), group=2)
        lead = average(((own.outcome == "won") - (other.outcome == "won") for own, other in races), group=2)
        yield Figure(
            f"`race`: {boards:,} {kind} boards against `{rival}`, from both seats",
            f"{score.format('+')}; {wins_and_deaths(ours)}; a lead of {lead.format('+')} wins a race",
            f"`{rival}`: {wins_and_deaths(theirs)}",
        )


def both_seats(rival: str, seed: int, *, wild: bool) -> Iterator[tuple[Result, Result]]:
    """The expert's result and the rival's."""
    for seat, (bot, other) in enumerate((("expert", rival), (rival, "expert"))):
        game = play("race", bot, rival=other, seed=seed, wild=wild).final()
        yield game.result(seat), game.result(1 - seat)


def wins_and_deaths(results: Sequence[Result]) -> str:
    outcomes = Counter(result.outcome for result in results)
    return f"won {outcomes[Outcome.WON]:,}, died {outcomes[Outcome.DIED]:,}"


def beside_safe(rules: str, games: int, *options: str) -> Figure:
    expert, safe = (
        [game["score"] for game in run_games(rules, bot, "--games", games, *options)]
        for bot in ("expert", "safe")
    )
    lead = average(ours - theirs for ours, theirs in zip(expert, safe, strict=True))
    return Figure(
        f"{' '.join([f'`{rules}`', *options[1:]])}: {games:,} generated worlds",
        f"{average(expert).format()}, a paired lead of {lead.format('+')}",
        f"`safe`: {mean(safe):.1f}",
    )


def average(samples: Iterable[float], group: int = 1) -> Mean:
    result = Mean(group)
    for sample in samples:
        result.add(sample)
    return result
