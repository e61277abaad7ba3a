"""Learning environments. Importing this registers fogwalk/Wumpus-v0, fogwalk/Robot-v0 and fogwalk/Maze-v0."""

try:
    import gymnasium

    from fogwalk.rl.optimum import regret, regret_interval
    from fogwalk.rl.policy import as_bot
    from fogwalk.rl.race import race_env
except ModuleNotFoundError as error:
    if error.name not in ("gymnasium", "pettingzoo"):
        raise
    raise ModuleNotFoundError(
        f'fogwalk.rl needs {error.name}. In your clone of fogwalk, run: pip install ".[rl]"', name=error.name
    ) from None

__all__ = ["as_bot", "race_env", "regret", "regret_interval"]

# A change to a rule, an observation or the worlds of a seed calls for a new version number.
for _name, _rules in {"Wumpus": "classic", "Robot": "robot", "Maze": "amazebot"}.items():
    gymnasium.register(
        f"fogwalk/{_name}-v0",
        entry_point=f"fogwalk.rl.env:{_name}Env",
        vector_entry_point=f"fogwalk.rl.vector:{_name.lower()}_envs",
        kwargs={"rules": _rules},
    )
