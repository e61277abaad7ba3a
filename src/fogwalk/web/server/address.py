"""The socket that the server listens on, and the addresses at which people reach it."""

import errno
import os
import socket
from ipaddress import ip_address

import psutil

from fogwalk.core.errors import InputError

EVERYWHERE = {"0.0.0.0": socket.AF_INET, "::": socket.AF_INET6}
VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "bridge", "utun", "tun")  # networks' names


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=512)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            cause = f"port {port} is in use, perhaps by another `fogwalk serve`"
            raise InputError(
                f"{cause}; choose another with --port N, or any free one with --port 0"
            ) from None
        cause = os.strerror(error.errno).lower() if error.errno and error.errno > 0 else "no such host"
        raise InputError(f"cannot listen on {host}, port {port} ({cause})") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each answer waits 40 ms for an ACK
    return listener


def own_address(host: str, port: int) -> str:
    """For a browser on this machine."""
    return _url({"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host), port)


def network_addresses(host: str, port: int) -> list[str]:
    """For other machines, the likeliest first. They are numbers, since a phone seldom finds a bare name."""
    if host not in EVERYWHERE:
        return [] if is_loopback(host) else [_url(host, port)]
    running = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        (name.lower().startswith(VIRTUAL), entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in running and entry.family == EVERYWHERE[host]
    ]
    numbers = [number for _, number in sorted(found, key=lambda each: each[0])]
    return [_url(each, port) for each in numbers if not (is_loopback(each) or ip_address(each).is_link_local)]


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"
