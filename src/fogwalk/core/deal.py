"""The name under which tests/promises, whose lines never change, imports Schedule."""

from fogwalk.core.world_source import Schedule as Deals

__all__ = ["Deals"]
