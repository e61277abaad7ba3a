"""Looking at other processes, which may end at any moment."""

import time

import psutil


def running(mark):
    """The live processes that have the mark on their command line."""
    processes = psutil.process_iter(["cmdline", "status"])
    return [
        p for p in processes if mark in " ".join(p.info["cmdline"] or ()) and p.info["status"] != "zombie"
    ]


def have_ended(processes):
    return set(processes).isdisjoint(running(""))


def soon(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.05)
    return condition()
