import pytest
from ifaddr import IP, Adapter

from holotable.errors import HolotableError
from holotable.web.addresses import lan_hosts, lan_urls, read_address


def adapter(name, *addresses):
    return Adapter(name, name, [IP(address, 24, name) for address in addresses])


def test_the_home_network_comes_before_vpns_and_virtual_machines():
    adapters = [
        adapter("lo", "127.0.0.1"),
        adapter("vboxnet0", "192.168.56.1"),
        adapter("docker0", "172.17.0.1"),
        adapter("eth0", "10.0.0.5", "169.254.3.3"),
        adapter("wlan0", ("fe80::1", 0, 0), "192.168.1.20"),
    ]
    assert lan_hosts(adapters) == ["192.168.1.20", "10.0.0.5", "192.168.56.1", "172.17.0.1"]


def test_a_server_on_one_interface_offers_only_that():
    assert lan_urls("::1", 8470) == ["http://[::1]:8470"]


@pytest.mark.parametrize(
    ("typed", "address"),
    [
        (" HTTPS://Table.Example.org/ ", "https://table.example.org"),
        ("table.example.org", "https://table.example.org"),
        ("192.168.1.20:8470", "http://192.168.1.20:8470"),
        ("http://[fd00::2]:8470", "http://[fd00::2]:8470"),
    ],
)
def test_an_address_is_read_as_people_paste_it(typed, address):
    assert read_address(typed) == address


@pytest.mark.parametrize("typed", ["ftp://a", "https://a/b", "https://me@a", "a b", '"><b>'])
def test_anything_but_an_origin_is_refused(typed):
    with pytest.raises(HolotableError, match="not an address"):
        read_address(typed)
