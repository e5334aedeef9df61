"""The network on which phones were invited, so that the server opens there again and nowhere else."""

import json
import re
import socket
import subprocess
import sys
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Interface
from pathlib import Path
from typing import NamedTuple

from .network import home_interfaces

FILE = "invited-network.json"

_IP = r"\d+\.\d+\.\d+\.\d+"
_DEFAULT_ROUTE = re.compile(rf"^ *(?:default|0\.0\.0\.0 +0\.0\.0\.0) +({_IP})", re.MULTILINE)
_LINUX_DEFAULT_ROUTE = re.compile(r"^\S+\s+0{8}\s+([0-9A-F]{8})", re.MULTILINE)
_NEIGHBOUR = re.compile(rf"({_IP}).*?\s((?:[0-9a-f]{{1,2}}[:-]){{5}}[0-9a-f]{{1,2}})\b", re.IGNORECASE)


class Network(NamedTuple):
    own: IPv4Interface
    """This computer's address there, with the subnet."""
    router: str | None
    """Its hardware address, if the system knows it. Half the world's routers use the same subnet."""

    def is_surely(self, now: "Network") -> bool:
        if self.router is None:
            return self.own == now.own
        return (self.own.network, self.router) == (now.own.network, now.router)

    def may_be(self, now: "Network") -> bool:
        routers = {self.router, now.router} - {None}
        return self.own.network == now.own.network and len(routers) <= 1


class InvitedNetwork:
    """Its methods may wait for the system's commands, so keep them off the event loop."""

    def __init__(self, folder: Path) -> None:
        self._file = folder / FILE
        self._network: Network | None = None
        self._awaited = False
        with suppress(OSError, ValueError, TypeError):
            own, router = json.loads(self._file.read_bytes())
            self._network = Network(IPv4Interface(own), router)

    def note_invitation(self) -> None:
        """On no network, the invitation is for the next that the computer joins."""
        self._awaited = True
        self.should_be_open(True)

    def should_be_open(self, is_open: bool) -> bool:
        """While the network cannot be told, as when the Wi-Fi drops for a moment, nothing changes."""
        networks = current_networks() if self._network or self._awaited else []
        if self._awaited and networks:
            self._remember(networks[0])
        if self._awaited or self._network is None or not networks:
            return is_open
        same = next(filter(self._network.is_surely, networks), None)
        if same and is_open and same.router and not self._network.router:
            self._remember(same)
        return bool(same) or (is_open and any(map(self._network.may_be, networks)))

    def _remember(self, network: Network) -> None:
        self._network, self._awaited = network, False
        with suppress(OSError):
            self._file.write_text(json.dumps([str(network.own), network.router]))


def current_networks() -> list[Network]:
    """The likeliest for a phone at home first."""
    routers = _routers()
    return [
        Network(own, next((hardware for ip, hardware in routers.items() if ip in own.network), None))
        for own in home_interfaces()
    ]


def _routers() -> dict[IPv4Address, str]:
    """The default gateways' hardware addresses, from the system's own tables. Nothing is sent."""
    try:
        gateways, neighbours = _system_tables()
    except (OSError, subprocess.SubprocessError):
        return {}
    known = {ip: hardware for ip, hardware in _NEIGHBOUR.findall(neighbours) if hardware.strip("0:-")}
    return {IPv4Address(ip): known[ip].lower() for ip in gateways if ip in known}


def _system_tables() -> tuple[list[str], str]:
    if sys.platform == "linux":
        routes = _LINUX_DEFAULT_ROUTE.findall(Path("/proc/net/route").read_text())
        gateways = [socket.inet_ntoa(int(route, 16).to_bytes(4, sys.byteorder)) for route in routes]
        return gateways, Path("/proc/net/arp").read_text()
    # Windows' arp has no -n, and looks up no names anyway.
    neighbours = _output("arp", "-a" if sys.platform == "win32" else "-an")
    return _DEFAULT_ROUTE.findall(_output("netstat", "-rn")), neighbours


def _output(*command: str) -> str:
    return subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=10).stdout.decode(
        "latin-1"
    )
