"""The command line: one file to a command, each with a function `command`."""
