# type: ignore
# ruff: noqa: UP004, UP031
"""WSU's percept, for agents that come without it."""

SENSES = ("stench", "breeze", "glitter", "bump", "scream")


class Percept(object):
    stench = breeze = glitter = bump = scream = False

    def set_percept(self, stench, breeze, glitter, bump, scream):
        vars(self).update(zip(SENSES, (stench, breeze, glitter, bump, scream)))  # noqa: B905

    def __str__(self):
        return "[%s]" % ",".join("%s=%s" % (sense.title(), getattr(self, sense)) for sense in SENSES)
