"""The address rule, as a pure function: nothing here is looked up or connected to."""

from ipaddress import ip_address

import pytest

from boonkeeper.webhooks.addresses import BadAddress, check_host, host_of, is_discord, parse_url

PRIVATE_HOSTS = [
    *("127.0.0.1", "10.1.2.3", "172.16.0.9", "192.168.1.20", "169.254.7.7", "100.64.0.1", "0.0.0.0"),
    *("224.0.0.1", "255.255.255.255", "192.0.0.8", "127.1", "2130706433", "0x7f000001", "127.0.0.1."),
    *(
        "[::1]",
        "[::]",
        "[fe80::1]",
        "[fd00::5]",
        "[fec0::1]",
        "[ff02::1]",
        "[::ffff:10.0.0.1]",
        "[::10.0.0.1]",
    ),
    *("[64:ff9b::10.0.0.1]", "[2002:a00:1::]", "localhost", "LOCALHOST.", "bot.localhost", "printer.local"),
]


def check(url, found=(), allow_private=False):
    check_host(host_of(parse_url(url)), map(ip_address, found), allow_private=allow_private)


@pytest.mark.parametrize("host", PRIVATE_HOSTS)
def test_a_private_host_is_refused_unless_the_operator_allows_it(host):
    with pytest.raises(BadAddress, match="private network"):
        check(f"http://user@{host}:8000/hook")
    check(f"http://{host}:8000/hook", allow_private=True)


@pytest.mark.parametrize("address", ["93.184.215.14", "2606:2800:21f:cb07::1", "64:ff9b::93.184.215.14"])
def test_a_name_passes_only_if_all_its_addresses_are_public(address):
    check("https://bot.example/hook", [address])
    with pytest.raises(BadAddress):
        check("https://bot.example/hook", [address, "10.0.0.1"])


@pytest.mark.parametrize(
    "url",
    [
        *("", "bot.example/hook", "ftp://bot.example/", "file:///notes.txt", "https://", "http://[::1"),
        *("http://bot.example:0/", "http://bot.example:99999/", "http://bot.example:x/", "http://a b/"),
        *(
            "http://bot.example/\r\nHost: x",
            "http://xn--/\ud800",
            f"http://{'a' * 70}.example/",
            "http://a..b/",
        ),
    ],
)
def test_only_a_whole_http_url_is_taken(url):
    with pytest.raises(BadAddress, match="whole address"):
        parse_url(url)


def test_discord_is_known_by_its_path():
    assert is_discord(parse_url("https://chat.example/api/v10/webhooks/12/a-b_C?thread_id=4"))
    assert not is_discord(parse_url("https://chat.example/api/webhooks/incoming"))
