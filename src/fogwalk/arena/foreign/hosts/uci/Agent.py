# type: ignore
"""The base class that UCI's agents import, for those that come without it."""

from abc import ABC, abstractmethod
from enum import Enum


class Agent(ABC):
    Action = Enum("Action", "TURN_LEFT TURN_RIGHT FORWARD SHOOT GRAB CLIMB")

    @abstractmethod
    def getAction(self, stench, breeze, glitter, bump, scream):
        """One member of Agent.Action."""
