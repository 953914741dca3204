from tests.access.cases import GM, MEMBERS, OWNER, Case
from tests.support.heroes import id_of, ready

AUTHOR = frozenset({"owner"})


def some_words(table):
    return table.campaign.id, {"text": "Rain."}


def a_whisper(table):
    entry = table.owner.post(f"{table.path}/narration/", text="Psst.", to=[table.gm.member.id])
    return entry["data"]["post"], {}


def a_correction(table):
    return table.owner.post(f"{table.path}/narration/", text="Rian.")["data"]["post"], {"text": "Rain."}


def a_masked_post(table):
    page = table.gm.post(f"{table.path}/notes/", title="The Reeve")["id"]
    return table.gm.post(f"{table.path}/narration/", text="Halt.", note=page, mask="A rider")["data"][
        "post"
    ], {}


def a_hero_to_call(table):
    return table.campaign.id, {"hero": id_of(ready(table))}


def a_call(table):
    return table.gm.post(f"{table.path}/calls/", **a_hero_to_call(table)[1])["id"], {}


CASES = [
    Case("post_between_scenes", MEMBERS, some_words),
    Case("list_campaign_posts", MEMBERS),
    Case("read_post", OWNER, a_whisper),
    Case("correct_post", AUTHOR, a_correction),
    Case("correct_dialog", AUTHOR, a_correction),
    Case("unmask_post", GM, a_masked_post),
    Case("list_calls", MEMBERS),
    Case("call_on", GM, a_hero_to_call),
    Case("end_call", OWNER, a_call),
    Case("read_unread", MEMBERS),
    Case("mark_read", MEMBERS),
    Case("posts", MEMBERS),
    Case("post_thread", MEMBERS),
    Case("post_composer", MEMBERS),
    Case("compose_dialog", MEMBERS),
    Case("post_speakers", GM),
    Case("calls", MEMBERS),
    Case("call_dialog", GM),
    Case("for_me", MEMBERS),
]
