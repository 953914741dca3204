"""docs/limits.md states each limit, and this holds its figures to the constants that are enforced."""

import re
from datetime import timedelta

from django.conf import settings

from accounts import guessing
from boonkeeper.companions.tokens import MOST_TOKENS
from boonkeeper.dates.models import FEWEST_MINUTES, MOST_MINUTES, GameDate
from boonkeeper.dates.times import FIRST_YEAR, LAST_YEAR
from boonkeeper.live.views import MOST_PIECES
from boonkeeper.screens.relations import web
from boonkeeper.screens.sessions import draft
from boonkeeper.server import intake, protocol
from boonkeeper.settings.api import USUAL_RATE_LIMIT
from boonkeeper.transfer import limits as files
from boonkeeper.webhooks.models import LONGEST_URL
from boonkeeper.webhooks.services import MOST_WEBHOOKS
from campaign import images, pictures
from campaign.disk import SPARE_DISK
from campaign.models import Boundary, GameRow, Member
from campaign.recording import blocking
from campaign.services.invites import MOST_INVITES
from campaign.web import receipts, strict
from campaign.web.fields import Name, NoteText, Text
from campaign.web.paging import Paging
from campaign.web.routes import Route
from frameworks.models import Character
from frameworks.services.characters import MOST_SCORES
from heroes.models import Grant, Hero
from scenes.cards import LONGEST_NARRATION
from scenes.services.stage.pages import MOST_PAGES_A_SCENE
from tests.support.databases import ROOT
from wiki import limits as page_limits
from wiki import live_lists, reader
from wiki.models import Note
from wiki.moving import limits as moving
from wiki.moving.files import LONGEST_PATH
from wiki.moving.sources import copying, from_html
from wiki.moving.sources.tiddlywiki.blocks import LONGEST_WIKITEXT
from wiki.moving.sources.tiddlywiki.inline import DEEPEST_WIKITEXT
from wiki.text import allowance, blocks, parsing
from world.models import Fact

KB, MB = 2**10, 2**20
PAGE_SIZE = Paging().fields["limit"]

# The figures of each row, in the order in which it gives them.
ENFORCED = {
    "A name, or words to search for": [Name.longest],
    "A note, and again its GM's part": [NoteText.longest],
    "A play session's summary, and again its GM's note": [NoteText.longest],
    "The draft of a summary": [draft.MOST_ENTRIES, draft.LONGEST_DRAFT],
    "Any other field": [Text.longest],
    "All the narration of one roll": [LONGEST_NARRATION],
    "Work to draw it": [allowance.MOST_STEPS, allowance.MOST_SECONDS],
    "Bars in one line, or emphasis marks in one run": [allowance.MOST_AT_ONCE],
    "Nesting": [blocks.DEEPEST, blocks.DEEPEST / 2],
    "A link's address": [parsing.LONGEST_ADDRESS],
    "Embeds and live lists in one text": [reader.MOST_BOXES, reader.MOST_EMBEDDED],
    "Embeds inside one another": [reader.DEEPEST_EMBED],
    "A live list": [live_lists.MOST_ROWS, live_lists.MOST_TERMS],
    "Former titles that links still find": [page_limits.MOST_FORMER_TITLES],
    "Its summary": [page_limits.LONGEST_SUMMARY],
    "Tags, and other names": [page_limits.MOST_TAGS, page_limits.MOST_OTHER_NAMES],
    "Properties": [page_limits.MOST_PROPERTIES, page_limits.LONGEST_VALUE],
    "Secrets": [page_limits.MOST_SECRETS, NoteText.longest],
    "Circumstances that it brings": [page_limits.MOST_CIRCUMSTANCES],
    "Pins on its picture": [page_limits.MOST_PINS],
    "What it shows at once": [web.MOST_NODES, web.MOST_TIES],
    "Pages inside one another": [page_limits.DEEPEST_FILING],
    "Their tags, before and after a change": [page_limits.LONGEST_RETAGGING],
    "Its file": [images.MOST_BYTES / MB],
    "Its pixels, in millions": list(images.MOST_MEGAPIXELS.values()),
    "A side": [images.MOST_PIXELS_A_SIDE],
    "What is kept of it": [images.MOST_KEPT_MEGAPIXELS, images.MOST_KEPT_BYTES / MB],
    "Opening it": [images.MOST_MEMORY / MB, images.MOST_SECONDS],
    "Uploads being opened, or waiting to be": [pictures.MOST_UPLOADS],
    "Pages that it names": [MOST_PAGES_A_SCENE],
    "Members": [Member.most],
    "Invites": [MOST_INVITES],
    "Heroes": [Hero.most],
    "Grants for new Heroes": [Grant.most],
    "Characters": [Character.most, MOST_SCORES],
    "Limits and veils": [Boundary.most],
    "Dates": [GameDate.most, FEWEST_MINUTES, MOST_MINUTES / 60, FIRST_YEAR, LAST_YEAR],
    "Facts": [Fact.most],
    "Notes": [Note.most],
    "Pictures, replaced ones included": [pictures.MOST_PICTURES],
    "Webhooks": [MOST_WEBHOOKS, LONGEST_URL],
    "Most other things": [GameRow.most],
    "Later entries that go with it in one chain": [blocking.LONGEST_CHAIN],
    "A campaign's file": [files.LARGEST_CAMPAIGN / MB],
    "Rows and entries together": [files.MOST_RECORDS],
    "One row or entry": [files.LONGEST_RECORD],
    "A chain of Boons or clocks": [files.LONGEST_CHAIN],
    "A Hero's file": [files.LARGEST_HERO / MB, files.MOST_HERO_ROWS],
    "Large ones at a time": [files.MOST_LONG_IMPORTS, files.LONG_IMPORT / MB],
    "All that is sent": [moving.LARGEST_UPLOAD / MB],
    "What a zip unpacks to": [moving.MOST_UNPACKED / MB],
    "Its files": [moving.MOST_FILES, LONGEST_PATH],
    "The text of its pages": [moving.MOST_TEXT / MB],
    "Its pages, with those made of folders": [moving.MOST_PAGES],
    "Its pictures": [moving.MOST_PICTURES, moving.LARGEST_PICTURE / MB],
    "Links in Markdown": [moving.MOST_LINKS],
    "One tiddler's wikitext": [LONGEST_WIKITEXT, DEEPEST_WIKITEXT],
    "One text's HTML": [from_html.MOST_TAGS, from_html.DEEPEST_HTML],
    "Fields and attributes that texts show": [copying.LONGEST_COPIED, copying.MOST_COPIED],
    "What YAML's aliases add to one page": [moving.MOST_YAML_GROWTH],
    "Imports and previews at a time": [moving.MOST_AT_ONCE],
    "Open connections, on Windows": [protocol.MOST_CONNECTIONS_ON_WINDOWS],
    "Disk that an upload must leave spare": [SPARE_DISK / MB, intake.USUAL / MB],
    "Its headers": [protocol.LONGEST_HEAD / KB, protocol.HEAD_SECONDS],
    "Its body, unless a picture or an import": [Route.largest / MB, strict.DEEPEST],
    "The pace of an upload": [intake.PATIENCE, intake.SLOWEST / KB],
    "One account's large uploads at a time": [intake.MOST_ON_DISK_EACH, intake.USUAL / MB],
    "A reply or stream that is not read": [protocol.UNREAD_SECONDS],
    "Results in one page of a list": [PAGE_SIZE.max_value, PAGE_SIZE.default],
    "Live pieces that one page follows": [MOST_PIECES],
    "Its key": [receipts.KEPT_FOR / timedelta(days=1)],
    "Tokens": [MOST_TOKENS],
    "Requests of one token": [USUAL_RATE_LIMIT],
    "Wrong passwords": [settings.AXES_FAILURE_LIMIT, settings.AXES_COOLOFF_TIME / timedelta(minutes=1)],
    "Wrong invites and links": [guessing.MOST_MISSES, guessing.WINDOW / 60],
}


def test_the_table_of_limits_gives_the_figures_that_are_enforced():
    page = (ROOT / "docs" / "limits.md").read_text("utf-8")
    _, *rows = re.findall(r"^\| .+? \| (.+?)(?: †)? \| (.+) \|$", page, re.MULTILINE)
    stated = {
        what: [float(figure.replace(",", "")) for figure in re.findall(r"\d+(?:[,.]\d+)*", limit)]
        for what, limit in rows
    }
    assert stated == ENFORCED


def test_no_template_has_its_own_copy_of_a_limit():
    copy = re.compile(r'maxlength="\d{3,}"|\d MB')
    templates = (ROOT / "templates").rglob("*.html")
    assert [file.name for file in templates if copy.search(file.read_text("utf-8"))] == []
