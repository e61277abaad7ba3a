# type: ignore
# ruff: noqa: UP036
"""Python imports a module of this name when it starts, so this runs before any isolated bot's code."""

import os
import sys

if sys.version_info[0] > 2:
    __import__("fogwalk_old_names").install()
    if "FOGWALK_WITHHELD" in os.environ:
        __import__("fogwalk_withholding").install(os.environ["FOGWALK_WITHHELD"].split(os.pathsep))
