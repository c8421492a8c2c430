"""`serve`, its links, and what is answered without one."""

import errno
import socket

from gmscreen.store.links import TABLE, Links
from gmscreen.web.addresses import likeliest, public_address
from support.serving import Listener, Visitor, fetched, serving


def test_open_pages_follow_the_game_until_their_link_is_renewed(sample):
    before = sample.files()
    with serving(sample.root) as server:
        assert server.url.startswith("http://127.0.0.1:")
        assert sorted(server.players) == ["brann", "korga", "oriel", "pip", "ysolde"]
        assert sample.files() == before
        assert sample.json("serve links")["players"] == server.players
        assert "in use" in sample.refused(f"serve --port {server.port}")

        table, pip = Listener(server.url), Listener(server.players["pip"])
        sample.do("set pip hp=2")
        assert "vitals" not in table.until("2/6", "order")
        pip.until("<b>2</b>", "vitals")

        renewed = sample.json("serve renew pip")
        while pip.next_event() != "ended":
            pass
        assert fetched(server.players["pip"])[0] == 404
        assert fetched(renewed["players"]["pip"])[0] == fetched(server.url)[0] == 200
        assert server.stop() == 0


def test_links_last_until_they_are_renewed(sample, table):
    def tokens(line):
        printed = sample.json(line)
        return {TABLE: printed["url"], **printed["players"]}

    def changed(line):
        before, after = tokens("serve links"), tokens(line)
        return {who for who in after if after[who] != before[who]}

    assert changed("serve links") == changed("serve renew --dry-run") == set()
    assert changed("serve renew pip,brann") == {"pip", "brann"}
    assert changed("serve renew --table") == {TABLE}
    assert len(changed("serve renew")) == len(set(tokens("serve links").values())) == 6
    assert table.json("serve links")["url"] != tokens("serve links")[TABLE]
    assert not (kept := Links(sample.root).folder).is_relative_to(sample.root)
    assert (kept / "links.json").stat().st_mode & 0o077 == 0
    sample.refused("serve renew nobody")


def test_without_a_token_there_is_nothing_and_with_one_only_its_own(sample):
    visitor = Visitor(sample)
    link, other = visitor.links["pip"], visitor.links["ysolde"]
    wrong = ["/", "/events", "/style.css", "/pip/", link[:-2] + "/", "/é/", f"{link}..{other}"]
    wrong += [link + each for each in ("ysolde", "campaign.toml", "images/../campaign.toml")]
    (answer,) = {(each.status, each.text) for each in map(visitor.get, wrong)}
    assert answer[0] == 404
    assert visitor.get(link, "POST").status == 405

    sample.do("set ysolde coin=7117")
    pages = {who: visitor.page(who) for who in visitor.links}
    assert [who for who, page in pages.items() if "7,117" in page] == ["ysolde"]
    assert not [link for link in visitor.links.values() if link[1:-1] in "".join(pages.values())]


def test_every_answer_has_the_policy(sample):
    visitor = Visitor(sample)
    link = visitor.links[TABLE]
    paths = {link + each: 200 for each in ("", "events", "live.js", "style.css", "icon.svg")}
    for path, status in (paths | {link[:-1]: 307, "/": 404}).items():
        answer = visitor.get(path)
        policy = answer.headers["content-security-policy"]
        assert (answer.status, answer.headers["referrer-policy"]) == (status, "no-referrer")
        assert policy.startswith("default-src 'none'")
        assert not [word for word in ("unsafe", "*", "data:", "http") if word in policy]


def test_a_place_to_listen_that_is_wrong_is_refused(table, monkeypatch):
    assert "65535" in table.refused("serve --port 70000", 2)
    assert "blank" in table.refused("serve --host ' ' --port 0", 2)
    assert "https://" in table.refused("serve --port 0 --url table", 2)

    def not_ours(*_, **__):
        raise OSError(errno.EADDRNOTAVAIL, "Cannot assign requested address")

    monkeypatch.setattr(socket, "create_server", not_ours)
    assert "this computer's addresses" in table.refused("serve --port 0")


def test_links_begin_with_an_address_that_players_can_reach():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        assert public_address(listener, "127.0.0.1", "https://x.test/t") == "https://x.test/t/"
    assert likeliest(["127.0.0.1", "172.17.0.1", "10.0.0.4", "192.168.1.9"], "") == "192.168.1.9"
    assert likeliest(["127.0.0.1", "172.17.0.1", "10.0.0.4"], "") == "10.0.0.4"
    assert likeliest(["127.0.0.1", "fe80::1"], "none") == "none"
