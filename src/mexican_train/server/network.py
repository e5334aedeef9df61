"""This machine's addresses and listening socket, and the network on which phones were invited."""

import errno
import ipaddress
import json
import re
import socket
import subprocess
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Interface
from pathlib import Path
from typing import NamedTuple

import ifaddr
import psutil
from typing_extensions import TypedDict

from ..files import cause_of, write_atomically
from ..game.errors import InputError, phrase
from .admission import Admission
from .settings import LOOPBACK
from .tunnel import Tunnel, TunnelView

_UNREAD_MILLISECONDS = 60_000
_WINDOWS_PORT_TAKEN = (10013, 10048)
"""WSAEACCES, for a port that another program holds for itself alone, and WSAEADDRINUSE."""

# Unix names an adapter by a prefix, and Windows describes it in words.
_NOT_THE_HOME_NETWORK = re.compile(
    r"^(docker|podman|cni|br-|bridge|veth|virbr|vmnet|vbox|vnic|lx[cd]|u?tun|tap|wg|zt|feth|ppp|ipsec|gpd|ham"
    r"|p2p|awdl|llw|proton)"
    r"|virtual|vmware|hyper-v|loopback|bluetooth|wi-?fi direct|vpn|tunnel|wintun|wireguard|tailscale|zerotier"
    r"|hamachi|nordlynx|mullvad|anyconnect|cscotun|fortinet|juniper|pangp|warp",
    re.IGNORECASE,
)
_HOME_NETWORKS = [ipaddress.ip_network(block) for block in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]
_WINDOWS_HOTSPOT = "192.168.137.1"
_TUNNEL_PREFIX = 31
"""A network this small has no room for a phone."""

INVITED_NETWORK_FILE = "invited-network.json"
_IP = r"\d+\.\d+\.\d+\.\d+"
_DEFAULT_ROUTE = re.compile(rf"^ *(?:default|0\.0\.0\.0 +0\.0\.0\.0) +({_IP})", re.MULTILINE)
_LINUX_DEFAULT_ROUTE = re.compile(r"^\S+\s+0{8}\s+([0-9A-F]{8})", re.MULTILINE)
_NEIGHBOUR = re.compile(rf"({_IP}).*?\s((?:[0-9a-f]{{1,2}}[:-]){{5}}[0-9a-f]{{1,2}})\b", re.IGNORECASE)


def home_addresses() -> list[str]:
    """The IPv4 addresses of this machine's working adapters, the likeliest for a phone at home first."""
    return [str(own.ip) for own in _ranked_interfaces()]


def home_interfaces() -> list[ipaddress.IPv4Interface]:
    """The same with their subnets, leaving out VPNs and the like, which are the same on every network."""
    return [own for own, (unlikely, _) in _ranked_interfaces().items() if not unlikely]


def _ranked_interfaces() -> dict[ipaddress.IPv4Interface, tuple[bool, list[bool]]]:
    dead = _dead_adapters()
    ranks = {
        ipaddress.IPv4Interface((ip.ip, ip.network_prefix)): _rank(adapter, ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and ip.nice_name not in dead and _leads_elsewhere(ip.ip)
    }
    return dict(sorted(ranks.items(), key=lambda item: (item[1], str(item[0].ip))))


def _dead_adapters() -> set[str]:
    """An adapter can keep its address after its cable is pulled or its Wi-Fi is turned off."""
    try:
        return {name for name, state in psutil.net_if_stats().items() if not state.isup}
    except OSError:
        return set()


def _leads_elsewhere(text: str) -> bool:
    address = ipaddress.ip_address(text)
    return not (address.is_loopback or address.is_link_local or address.is_unspecified)


def _rank(adapter: ifaddr.Adapter, ip: ifaddr.IP) -> tuple[bool, list[bool]]:
    unlikely = (
        any(map(_NOT_THE_HOME_NETWORK.search, (adapter.nice_name, ip.nice_name)))
        or ip.network_prefix >= _TUNNEL_PREFIX
        or ip.ip == _WINDOWS_HOTSPOT
    )
    return unlikely, [ipaddress.ip_address(str(ip.ip)) not in block for block in _HOME_NETWORKS]


def listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), backlog=2048)
    except OSError as error:
        if error.errno in (errno.EADDRINUSE, *_WINDOWS_PORT_TAKEN):
            raise InputError("port_taken", port=port) from None
        raise InputError(
            "cannot_listen", phrase("error.cannot_listen.port", port=port, cause=cause_of(error))
        ) from None
    listener.setblocking(False)
    # Connections inherit these. Without uvloop, nothing else would turn off Nagle's delay.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if hasattr(socket, "TCP_USER_TIMEOUT"):
        # A closed connection lingers until its last bytes are read, which a frozen phone never does.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, _UNREAD_MILLISECONDS)
    return listener


class AccessView(TypedDict):
    open_to_network: bool
    public: bool
    urls: list[str]
    invitation: str | None
    """The secret that a link to this server must carry, as `#invite=`."""
    far: bool
    """The caller came through the tunnel."""
    tunnel_down: bool


class NetworkAccess:
    """Whether phones can reach the server, and at which addresses."""

    def __init__(
        self,
        port: int,
        public_url: str | None,
        admission: Admission,
        tunnel: Tunnel,
        invite_phones: Callable[[], Awaitable[None]],
    ) -> None:
        self.port, self.public_url, self.admission, self.tunnel = port, public_url, admission, tunnel
        self.invite_phones = invite_phones
        """Lets the home network in, now and whenever the computer is on it again."""
        self.is_open = False

    def invitation_urls(self) -> list[str]:
        """Read afresh each time, since a laptop changes networks."""
        if self.public_url:
            return [self.public_url]
        return [f"http://{address}:{self.port}" for address in home_addresses()] if self.is_open else []

    def as_json(self, far: bool = False) -> AccessView:
        """To a visitor from `far` away, the tunnel is a public address, and there is no home network."""
        return {
            "open_to_network": self.is_open and not far,
            "public": far or self.public_url is not None,
            "urls": [*filter(None, [self.tunnel.url])] if far else self.invitation_urls(),
            "invitation": self.admission.invitation(far),
            "far": far,
            "tunnel_down": self.tunnel.state == "down",
        }

    def tunnel_view(self) -> TunnelView:
        return self.tunnel.as_json(self.admission.invitation(far=True) if self.tunnel.url else None)

    @property
    def local_url(self) -> str:
        return f"http://{LOOPBACK}:{self.port}"


class Network(NamedTuple):
    own: IPv4Interface
    """This computer's address there, with the subnet."""
    router: str | None
    """Its hardware address, if the system knows it. Half the world's routers use the same subnet."""

    def is_same_as(self, now: "Network") -> bool:
        if self.router is None:
            return self.own == now.own
        return (self.own.network, self.router) == (now.own.network, now.router)

    def may_be_same_as(self, now: "Network") -> bool:
        routers = {self.router, now.router} - {None}
        return self.own.network == now.own.network and len(routers) <= 1


class InvitedNetwork:
    """Remembers where phones were invited, so that the server opens there again and nowhere else.

    Its methods may wait for the system's commands, so keep them off the event loop.
    """

    def __init__(self, folder: Path) -> None:
        self._file = folder / INVITED_NETWORK_FILE
        self._network: Network | None = None
        self._pending = False
        with suppress(OSError, ValueError, TypeError):
            own, router = json.loads(self._file.read_bytes())
            self._network = Network(IPv4Interface(own), router)

    def invite(self) -> None:
        """If the computer is on no network, the invitation is for the next one that it joins."""
        self._pending = True
        self.should_be_open(True)

    def should_be_open(self, is_open: bool) -> bool:
        """While the network is unknown, as when the Wi-Fi drops for a moment, nothing changes."""
        networks = current_networks() if self._network or self._pending else []
        if self._pending and networks:
            self._remember(networks[0])
        if self._pending or self._network is None or not networks:
            return is_open
        same = next(filter(self._network.is_same_as, networks), None)
        if same and is_open and same.router and not self._network.router:
            self._remember(same)
        return bool(same) or (is_open and any(map(self._network.may_be_same_as, networks)))

    def _remember(self, network: Network) -> None:
        self._network, self._pending = network, False
        with suppress(OSError):
            write_atomically(self._file, json.dumps([str(network.own), network.router]).encode())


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
