"""This machine's addresses and listening sockets."""

import errno
import ipaddress
import re
import socket
from collections.abc import Awaitable, Callable

import ifaddr
import psutil
from typing_extensions import TypedDict

from ..files import cause_of
from ..game.errors import InputError, phrase
from .guards.passphrase import Admission
from .settings import LOOPBACK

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


def home_addresses() -> list[str]:
    """The IPv4 addresses of this machine's working adapters, the likeliest for a phone at home first."""
    return [str(own.ip) for own in _ranked_interfaces()]


def home_interfaces() -> list[ipaddress.IPv4Interface]:
    """The same with their subnets, but for those of VPNs and the like, which go wherever the machine goes."""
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


class NetworkAccess:
    """Whether phones can reach the server, and at which addresses."""

    def __init__(
        self, port: int, public_url: str | None, admission: Admission, open_up: Callable[[], Awaitable[None]]
    ) -> None:
        self.port, self.public_url, self.admission = port, public_url, admission
        self.open = open_up
        """Lets the home network in, now and whenever the computer is on it again."""
        self.is_open = False

    def invitation_urls(self) -> list[str]:
        """Read afresh each time, since a laptop changes networks."""
        if self.public_url:
            return [self.public_url]
        return [f"http://{address}:{self.port}" for address in home_addresses()] if self.is_open else []

    def as_json(self) -> AccessView:
        return {
            "open_to_network": self.is_open,
            "public": self.public_url is not None,
            "urls": self.invitation_urls(),
            "invitation": self.admission.invitation,
        }

    @property
    def local_url(self) -> str:
        return f"http://{LOOPBACK}:{self.port}"
