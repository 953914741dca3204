from campaign.services.sessions import start_session
from tests.access.cases import GM, MEMBERS, Case
from tests.support.heroes import id_of, ready


def a_session(body=None):
    return lambda table: (start_session(table.gm.member).id, body or {})


def an_award(table):
    return table.campaign.id, {"heroes": [id_of(ready(table))], "xp": 2}


CASES = [
    *(Case(name, MEMBERS) for name in ("campaign_home", "home_last_time", "home_news")),
    *(Case(name, MEMBERS) for name in ("sessions", "story", "story_file", "read_story")),
    Case("session", MEMBERS, a_session()),
    Case("session_editor", MEMBERS, a_session()),
    Case("edit_session", MEMBERS, a_session({"title": "Rain", "summary": "It rained."})),
    Case("evening_dialog", GM, a_session()),
    Case("end_evening", GM, a_session({"title": "Rain"})),
    Case("past_session", GM),
    Case("write_in_session", GM, lambda table: (table.campaign.id, {"number": 3})),
    Case("award_xp", GM, an_award),
]
