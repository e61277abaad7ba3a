# type: ignore
# ruff: noqa: PTH118
"""Refuses a Python bot the withheld folders of fogwalk. The sandbox, where there is one, hides them too."""

import os
import sys

REFUSAL = "this assignment withholds fogwalk's own bots and reasoning"


def install(folders):
    prefixes = tuple(os.path.join(folder, "") for folder in folders)
    packages = {"fogwalk" + folder.rpartition("fogwalk")[2].replace(os.sep, ".") for folder in folders}

    class RefuseImport:
        def find_spec(self, name, path=None, target=None):
            if name in packages:
                raise PermissionError(f"{REFUSAL}, so it cannot use {name}")

    def refuse_open(event, arguments):
        is_path = event == "open" and not isinstance(arguments[0], int)
        if is_path and os.path.realpath(os.fsdecode(arguments[0])).startswith(prefixes):
            raise PermissionError(REFUSAL)

    sys.meta_path.insert(0, RefuseImport())
    sys.addaudithook(refuse_open)
