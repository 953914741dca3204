"""Every page of both demo campaigns, found from the URL list and the links, so none is missed."""

import re
from collections import defaultdict, deque
from html import unescape
from urllib.parse import urlsplit

from django.urls import NoReverseMatch, get_resolver, resolve, reverse

from tests.support.browser import assert_accessible, assert_no_sideways_scroll

DEMO = """
from boonkeeper.demo import create_demo
users = [user for _, user in create_demo()]
result = [user.username for user in users], list(Campaign.objects.values_list("id", flat=True))
"""
# Other browser tests check these. They are still fetched, and their links followed.
CHECKED_ELSEWHERE = {
    *("account", "sign_out", "tokens", "import", "data", "webhooks", "campaign_deletion", "house_rules"),
    *("table", "session_zero", "history", "recap", "luck", "heroes", "new_hero", "quests", "hero_print"),
}
UNFOLD = "document.querySelectorAll('details.disclosure').forEach(each => each.open = true)"


def listed(campaigns):
    """Each address that needs nothing, or only a campaign. Nothing has to link to these."""
    for name in sorted(key for key in get_resolver().reverse_dict if isinstance(key, str)):
        for args in ([], *([each] for each in campaigns)):
            try:
                path = reverse(name, args=args)
            except NoReverseMatch:
                continue
            if not path.startswith("/api/") and (not args or path.startswith("/campaigns/")):
                yield path


def full_pages(account, campaigns):
    """Each full page that this account can reach, as its URL name, its path and its HTML."""
    waiting = deque((path, None) for path in listed(campaigns))
    met = {path for path, _ in waiting}
    while waiting:
        path, linked_from = waiting.popleft()
        # Streamed, as an event stream never ends.
        with account.web.stream("GET", path, follow_redirects=False) as reply:
            assert reply.status_code < (400 if linked_from else 500), f"{path}, from {linked_from}"
            is_html = reply.status_code == 200 and "text/html" in reply.headers["content-type"]
            html = reply.read().decode() if is_html else ""
        if "<html" not in html:
            continue
        yield resolve(path).url_name, path, html
        for link in re.findall(r'<a\s[^>]*href="(/[^"]*)"', html):
            if (found := urlsplit(unescape(link)).path) not in met and not found.startswith("/api/"):
                met.add(found)
                waiting.append((found, path))


def parts(html):
    """The kinds of element in a page's own content."""
    return set(re.findall(r'<(\w+)(?:[^>]*?\sclass="([^"]*)")?', html[html.find("<main") :]))


def test_every_page_of_the_demo_is_accessible_and_fits_a_small_phone(start_server, screens):
    server = start_server()
    usernames, campaigns = server.python(DEMO)
    checked, faults = defaultdict(set), []
    for username in usernames:
        account = server.account(username, username=username)
        phone = screens.phone(account)
        for name, path, html in full_pages(account, campaigns):
            # axe is slow, so a page is checked again only when it shows something new.
            if name in CHECKED_ELSEWHERE or parts(html) <= checked[name]:
                continue
            checked[name] |= parts(html)
            phone.goto(path)
            phone.evaluate(UNFOLD)
            for check in (assert_accessible, assert_no_sideways_scroll):
                try:
                    check(phone)
                except AssertionError as fault:
                    faults.append(f"{username}: {fault}")
    assert not faults, "\n".join(faults)
    assert {"dashboard", "play", "hero", "hero_ledger", "character", "note_editor", "prep_scene"} <= set(
        checked
    )
