"""This machine's addresses and listening sockets."""

import errno
import ipaddress
import os
import socket

import ifaddr

from ..game.errors import InputError
from .settings import LOOPBACK

_UNREAD_MILLISECONDS = 60_000
_VIRTUAL_ADAPTERS = (
    "docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "tap", "utun", "wg", "zt", "tailscale",
    "bridge", "lxc", "lxd", "hyper-v", "virtualbox", "vmware",
)  # fmt: skip


def home_addresses() -> list[str]:
    """The IPv4 addresses of this machine's interfaces, the likeliest for a phone at home first."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        virtual = adapter.nice_name.lower().startswith(_VIRTUAL_ADAPTERS)
        for text in (ip.ip for ip in adapter.ips if isinstance(ip.ip, str)):
            address = ipaddress.ip_address(text)
            if not (address.is_loopback or address.is_link_local):
                ranked.append((virtual, not address.is_private, not text.startswith("192.168."), text))
    return [entry[-1] for entry in sorted(ranked)]


def listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), backlog=2048)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            message = f"port {port} is taken: stop the program that uses it, or choose another with --port"
            raise InputError("port_taken", message) from None
        reason = os.strerror(error.errno) if error.errno else str(error)
        raise InputError("cannot_listen", f"cannot listen on port {port}: {reason}") from None
    listener.setblocking(False)
    # Connections inherit these. Without uvloop, nothing else would turn off Nagle's delay.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if hasattr(socket, "TCP_USER_TIMEOUT"):
        # A closed connection lingers until its last bytes are read, which a frozen phone never does.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, _UNREAD_MILLISECONDS)
    return listener


class Door:
    """Whether phones can reach the server, and at which addresses. The runner makes it open."""

    def __init__(self, port: int, public_url: str | None) -> None:
        self.port, self.public_url = port, public_url
        self.is_open = False

    async def open(self) -> None:
        self.is_open = True

    def invitation_urls(self) -> list[str]:
        if self.public_url:
            return [self.public_url]
        return [f"http://{address}:{self.port}" for address in home_addresses()] if self.is_open else []

    @property
    def local_url(self) -> str:
        return f"http://{LOOPBACK}:{self.port}"
