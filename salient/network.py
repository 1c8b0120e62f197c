"""This computer's addresses, read from its adapters without sending anything."""

import re
from ipaddress import IPv4Address, IPv4Network

import ifaddr

# Containers, virtual machines, VPNs and tethers, as Linux, macOS and Windows name them.
VIRTUAL = re.compile(
    r"^(br-|bridge|cni|flannel|ipsec|lx[cd]|podman|ppp|tap|tun|utun|veth|virbr|wg|zt)"
    r"|bluetooth|docker|hyper-v|tailscale|tunnel|vbox|virtual|vmnet|vmware|vpn|wireguard|zerotier",
    re.IGNORECASE,
)
PHYSICAL = re.compile(r"^(en|eth|wl)|ethernet|wi-?fi|wireless", re.IGNORECASE)
# Likeliest first: home routers hand out the first, and Docker takes the last.
PRIVATE = [IPv4Network(block) for block in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]


def own_addresses() -> list[str]:
    """IPv4 addresses other than loopback. The one that a phone is likeliest to reach is first."""
    found = [
        (adapter.nice_name, IPv4Address(ip.ip))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
    ranked = sorted(found, key=lambda pair: _remoteness(*pair))
    return [str(address) for _name, address in ranked if not address.is_loopback]


def _remoteness(adapter: str, address: IPv4Address) -> tuple[bool, bool, bool, bool, int]:
    block = next((n for n, block in enumerate(PRIVATE) if address in block), len(PRIVATE))
    return (
        address.is_link_local,
        bool(VIRTUAL.search(adapter)),
        block == len(PRIVATE),
        not PHYSICAL.search(adapter),
        block,
    )
