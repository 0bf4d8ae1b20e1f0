"""The address policy, on the decision alone: nothing here opens a connection."""

import asyncio
from ipaddress import IPv4Address, IPv6Address

import pytest
from hypothesis import given
from hypothesis import strategies as st

from readable_crawler.fetching.addresses import AddressGuard, AddressPolicy, is_public, literal_address
from readable_crawler.fetching.errors import AddressRefusedError

NOT_PUBLIC = """
    0.0.0.0 0.1.2.3 10.0.0.1 100.64.0.1 100.127.255.255 127.0.0.1 127.255.0.9 169.254.169.254 168.63.129.16
    172.16.0.1 172.31.255.255 192.0.0.192 192.0.2.1 192.168.1.1 198.18.0.1 224.0.0.1 239.255.255.250 240.0.0.1
    255.255.255.255 :: ::1 ::127.0.0.1 ::ffff:127.0.0.1 ::ffff:0:10.0.0.1 64:ff9b::a9fe:a9fe 64:ff9b:1::1 2002:a00:1::
    2001::1 2001:db8::1 fc00::1 fd00:ec2::254 fe80::1 fe80::1%eth0 fec0::1 ff02::1 ff0e::1
"""
PUBLIC = "1.1.1.1 100.63.255.255 100.128.0.0 172.32.0.1 2606:4700::1 ::ffff:1.1.1.1 64:ff9b::101:101"


def guard(start, names=None, private="if_started_there"):
    """A guard whose DNS is `names`, where a name has a list of answers, one for each look-up."""

    async def look_up(host):
        return (names or {}).get(host, [[]]).pop(0)

    made = AddressGuard(AddressPolicy(private, look_up=look_up), start)
    return lambda host: list(asyncio.run(made.admit(host)))


def test_public_and_private_addresses():
    assert list(filter(is_public, NOT_PUBLIC.split())) == []
    assert list(filter(is_public, PUBLIC.split())) == PUBLIC.split()


@given(st.ip_addresses(v=4) | st.ip_addresses(network="10.0.0.0/8"))
def test_no_spelling_changes_the_verdict(address):
    number, (a, b, c, d) = int(address), address.packed
    spellings = [f"{number}", f"{number:#x}", f"0{a:o}.{b:#x}.{c * 256 + d}", f"{address}.", f"[::ffff:{address}]"]
    wrapped = [f"64:ff9b::{address}", str(IPv6Address(0x2002 << 112 | number << 80))]
    assert {is_public(literal_address(host)) for host in spellings + wrapped} == {is_public(str(address))}
    assert IPv4Address(literal_address(spellings[2])) == address


@given(st.text())
def test_any_host_is_an_address_or_a_name(host):
    if (address := literal_address(host)) is not None:
        assert literal_address(address) == address


@pytest.mark.parametrize("host", ["127.1", "0x7f000001", "0", "::1", "inside.test", "localhost", "app.localhost."])
def test_a_public_start_is_not_led_inside(host):
    with pytest.raises(AddressRefusedError, match="is a private address"):
        guard("1.1.1.1", {"inside.test": [["10.0.0.7"]]})(host)


def test_only_the_public_addresses_of_a_name_are_used():
    names = {"both.test": [["10.0.0.7", "1.1.1.1"]]}
    assert guard("both.test", names)("both.test") == ["1.1.1.1"]


def test_a_name_that_changes_its_answer_is_judged_each_time():
    admit = guard("1.1.1.1", {"turncoat.test": [["1.0.0.1"], ["10.0.0.7"]]})
    assert admit("turncoat.test") == ["1.0.0.1"]
    with pytest.raises(AddressRefusedError):
        admit("turncoat.test")


def test_a_start_that_passed_for_private_stays_at_that_address():
    admit = guard("turncoat.test", {"turncoat.test": [["10.0.0.7"], ["1.1.1.1"]]})
    assert [admit("turncoat.test"), admit("turncoat.test"), admit("10.0.0.8")] == [["10.0.0.7"]] * 2 + [["10.0.0.8"]]


def test_a_start_that_does_not_resolve_counts_as_public():
    with pytest.raises(AddressRefusedError):
        guard("behind-a-proxy.test")("10.0.0.7")


def test_the_policy_can_refuse_or_allow_outright():
    with pytest.raises(AddressRefusedError):
        guard("10.0.0.7", private="refuse")("10.0.0.7")
    assert guard("1.1.1.1", private="allow")("10.0.0.7") == ["10.0.0.7"]
