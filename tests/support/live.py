"""Open pages without a browser: each is loaded, asks for its pieces as its script would, and keeps them.

pages = OpenPages(table)
phone = pages.open(table.owner, f"{table.path}/play/")
table.gm.post(...)
assert pages.news()[phone] == {...}      # by URL, the HTML of each piece that the phone was sent
"""

from functools import lru_cache
from html.parser import HTMLParser
from urllib.parse import parse_qsl, urlencode, urlsplit

from django.test import Client

from boonkeeper.live.screens import VERSION, Room
from boonkeeper.live.streams import HANDOVER


def display_link(table):
    """The path of the table display for a screen that is not signed in."""
    return urlsplit(table.gm.post(f"{table.path}/display-link/")["url"]).path


class Declared(HTMLParser):
    """The stream and the pieces that some HTML declares. A page's own URL is the empty string."""

    def __init__(self, html):
        super().__init__()
        self.stream, self.always, self.in_sight = None, [], []
        # The tag of the open `data-live-in-sight` element, once for it and each such tag open inside it.
        self._frame = []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        self.stream = attributes.get("data-stream", self.stream)
        if self._frame[:1] == [tag] or (not self._frame and "data-live-in-sight" in attributes):
            self._frame.append(tag)
        if "data-live" in attributes:
            (self.in_sight if self._frame else self.always).append(attributes["data-live"] or "")

    def handle_endtag(self, tag):
        if self._frame[:1] == [tag]:
            self._frame.pop()


_declared = lru_cache(maxsize=256)(Declared)


class OpenPage:
    """`shown` is each piece's HTML. With `all_in_sight` it is a laptop, and otherwise a phone."""

    def __init__(self, client, url, room, all_in_sight):
        self.client, self.url, self._room, self._all_in_sight = client, url, room, all_in_sight
        response = client.get(url)
        assert response.status_code == 200, (url, response.status_code)
        self._page, self._stream = response.text, _declared(response.text).stream
        self.shown, self._digests, self._following, self.gone = {}, {}, None, False
        self.look()

    def look(self):
        """What it is sent now. Like the script, it asks anew when the set of its pieces changes."""
        sent = {}
        while True:
            if (urls := self._urls()) != self._following:
                self._ask_for(urls)
            news = self._screen.look(self._room)
            self.gone = news is None
            for url, drawing in (news or {}).items():
                sent[url] = self.shown[url] = drawing["html"]
                self._digests[url] = drawing["digest"]
            if self._urls() == urls:
                return sent

    def drawn_so_far(self):
        return {url: VERSION.sub("", html or "") for url, html in self.shown.items()}

    def drawn_afresh(self):
        """The same pieces, from a server that has kept nothing."""
        reply = self.client.get(self._stream, {"piece": self._following, "poll": "now"})
        return {
            url: VERSION.sub("", drawing["html"] or "") for url, drawing in reply.json()["pieces"].items()
        }

    def _urls(self):
        urls, waiting = [], [self.shown.get(self.url) or self._page]
        while waiting:
            declared = _declared(waiting.pop())
            for url in declared.always + (declared.in_sight if self._all_in_sight else []):
                if (url := self._as_viewer(url or self.url)) not in urls:
                    urls.append(url)
                    waiting.append(self.shown.get(url) or "")
        return sorted(urls)

    def _as_viewer(self, url):
        viewer = dict(parse_qsl(urlsplit(self.url).query)).get("as")
        if not viewer or url == self.url:
            return url
        return f"{url}{'&' if '?' in url else '?'}{urlencode({'as': viewer})}"

    def _ask_for(self, urls):
        self.shown = {url: html for url, html in self.shown.items() if url in urls}
        digests = [self._digests[url] if url in self.shown else "" for url in urls]
        scope = {}
        self.client.get(self._stream, {"piece": urls, "digest": digests}, **{"asgi.scope": scope})
        self._screen, self._following = scope[HANDOVER].screen, urls

    @property
    def text(self):
        return "".join(html or "" for html in self.shown.values())


class OpenPages:
    """The pages of one campaign, in one server process."""

    def __init__(self, table):
        self.room, self.pages = Room(table.campaign.id), []

    def open(self, person, url, all_in_sight=False):
        """With no person, the screen is not signed in."""
        self.room.stir()
        self.pages.append(OpenPage(person.browser if person else Client(), url, self.room, all_in_sight))
        return self.pages[-1]

    def news(self):
        """What a wake-up sends, for each page that is sent anything."""
        self.room.stir()
        return {page: sent for page in self.pages if (sent := page.look())}
