"""The addresses at which phones can reach this server, found without any outside connection."""

import re
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv4Network

import ifaddr

from holotable.errors import HolotableError

EVERY_INTERFACE = ("0.0.0.0", "::")

_VIRTUAL = re.compile(r"docker|br-|bridge|veth|virbr|vbox|vmnet|tun|tap|wg|virtual|vmware", re.I)
_HOME = IPv4Network("192.168.0.0/16")
_ADDRESS = re.compile(r"(https?://)?([a-z0-9.-]{1,253}|\[[0-9a-f:]{2,39}\])(:[0-9]{1,5})?/?")


def url_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def local_url(host: str, port: int) -> str:
    """Where a browser on this machine finds a server that listens on `host`."""
    return url_of("127.0.0.1" if host in EVERY_INTERFACE else host, port)


def lan_urls(host: str, port: int) -> list[str]:
    """The likeliest first. There is always at least one."""
    hosts = lan_hosts(ifaddr.get_adapters()) if host in EVERY_INTERFACE else []
    return [url_of(each, port) for each in hosts] or [local_url(host, port)]


def lan_hosts(adapters: Iterable[ifaddr.Adapter]) -> list[str]:
    """A home network's addresses come before a VPN's or a virtual machine's."""
    ranked = [
        (
            bool(_VIRTUAL.search(adapter.nice_name)),
            address not in _HOME,
            not address.is_private,
            address,
        )
        for adapter in adapters
        for address in (IPv4Address(each.ip) for each in adapter.ips if each.is_IPv4)
        if not address.is_loopback and not address.is_link_local
    ]
    return [str(address) for *_, address in sorted(ranked)]


def read_address(typed: str) -> str:
    """A tunnel's or a LAN's address, as an origin. A bare name is taken to be a tunnel's."""
    if not (match := _ADDRESS.fullmatch(typed.strip().lower())):
        raise HolotableError(
            f"“{typed:.80}” is not an address for phones. Give just a name or a number, with no "
            "path, such as https://table.example.org or http://192.168.1.20:8000."
        )
    scheme, host, port = match.groups("")
    return f"{scheme or ('http://' if port else 'https://')}{host}{port}"
