from fogwalk.api import play
from fogwalk.cli.console import say
from fogwalk.cli.picture import show_game

GAMES = (
    ("The cave: find the gold by breeze and stench, and climb out alive.", "classic", "safe", None, 155),
    ("The race: two colleagues, one paycheck (the gold), and Trudy (the wumpus).", "race", "ki", "fooker", 7),
    ("The maze: reach the goal unseen, on as little energy as possible.", "amazebot", "replanner", None, 0),
)


def command() -> None:
    """Watch bots explore a cave, race for a paycheck and map a maze."""
    for title, rules, bot, rival, seed in GAMES:
        say(title, "bold reverse")
        show_game(play(rules, bot, rival=rival, seed=seed), animate_for=0.8)
        say()
    say("Your turn:", "bold")
    say("  fogwalk serve                    play and watch in the browser")
    say("  fogwalk play --rules classic     play in this terminal")
    say("  fogwalk starter --help           write a bot of your own")
