"""What the pages need to know to offer each rule set."""

from typing import Any

from fogwalk.core.game import Rules
from fogwalk.core.options import Option, options_of
from fogwalk.web.families import family_of
from fogwalk.web.functions.offer import OFFER
from fogwalk.web.functions.requests import MAX_UPLOAD_BYTES
from fogwalk.web.functions.setups import Setup, max_side

REFEREED = "robot"  # the rule set that the robot's pages use


def site() -> dict[str, Any]:
    return {
        "rules": [_facts(OFFER.rules(name)) for name in OFFER.rule_names()],
        "ownBots": [{"name": name, "rules": bot.rules} for name, bot in OFFER.own_bots.items()],
        "ownRules": list(OFFER.rule_files),
        "ownWorlds": OFFER.worlds,
        "inBrowser": OFFER.in_browser,
        "refereed": REFEREED,
        "maxUpload": MAX_UPLOAD_BYTES,
    }


def list_bots(setup: Setup) -> dict[str, list[str]]:
    """The bots that can play one world here. In a browser, some can play only certain sizes."""
    return {"bots": OFFER.playable_bots(setup.chosen_rules(), setup.world_source().world)}


def _facts(rules: Rules[Any]) -> dict[str, Any]:
    options = options_of(rules).values()
    return family_of(rules).facts() | {
        "name": rules.name,
        "family": rules.FAMILY,
        "about": rules.about,
        "legend": dict(rules.LEGEND),
        "theme": rules.THEME,
        "players": rules.MAX_PLAYERS,
        "actions": rules.actions,
        "keys": dict(rules.KEYS),
        "options": {option.name: option.value for option in options},
        "form": [_form_field(option) for option in options],
        "formats": rules.FORMATS,
        "suffixes": dict(rules.SUFFIXES),
        "maxSide": max_side(rules),
        "bots": OFFER.playable_bots(rules),
    }


def _form_field(option: Option) -> dict[str, Any]:
    return {"name": option.name, "kind": option.kind.__name__, "help": option.help, "choices": option.choices}
