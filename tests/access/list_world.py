from campaign.images import clean_image
from tests.access.cases import GM, MEMBERS, OWNER, Case
from tests.wiki.pictures import saved, upload
from tests.world.cast import accepted, in_session, note, priced, proposed
from wiki.services.notes import change_note_image


def campaign_with(**body):
    return lambda table: (table.campaign.id, body)


def fact(make, **body):
    return lambda table: (int(make(table).split("/")[-1]), body)


def old(table):
    path = accepted(table)
    in_session(table, 3)
    return path


def owners_note(**body):
    return lambda table: (note(table, by=table.owner), body)


def secret_note(table):
    return note(table, hidden=True, gm_note="Smugglers"), {}


def pictured(table):
    return change_note_image(table.gm.member, note(table, hidden=True), clean_image(saved()))


CASES = [
    Case("picture", GM, lambda table: (pictured(table).image_id, {})),
    Case("list_facts", MEMBERS),
    Case("read_logos", MEMBERS),
    Case("propose_fact", MEMBERS, campaign_with(statement="The moon is hollow")),
    Case("enter_fact", GM, campaign_with(statement="The moon is hollow", uses=1, age=4)),
    Case("read_fact", MEMBERS, fact(proposed)),
    Case("edit_fact", OWNER, fact(proposed, statement="The moon is a bell")),
    Case("remove_fact", GM, fact(accepted)),
    Case("price_fact", GM, fact(proposed, price="It tolls")),
    Case("accept_fact", OWNER, fact(priced)),
    Case("withdraw_fact", OWNER, fact(priced)),
    Case("use_fact", OWNER, fact(accepted)),
    Case("disown_fact", OWNER, fact(old)),
    Case("adjust_fact", GM, fact(accepted, uses=2)),
    Case("list_notes", MEMBERS),
    Case("write_note", MEMBERS, campaign_with(title="The Harbour")),
    Case("read_note", GM, secret_note),
    Case("edit_note", MEMBERS, owners_note(text="Boats")),
    Case("remove_note", OWNER, owners_note()),
    Case("list_note_backlinks", GM, secret_note),
    Case("reveal_note", GM, secret_note),
    Case("hide_note", GM, owners_note()),
    Case("reveal_note_secret", GM, lambda table: (note(table, gm_note="Smugglers"), {})),
    Case("set_note_image", MEMBERS, lambda table: (note(table), {"picture": upload()}), multipart=True),
    Case("remove_note_image", GM, lambda table: (pictured(table).id, {})),
    Case("read_note_image", GM, lambda table: (pictured(table).id, {})),
    Case("search_campaign", MEMBERS, campaign_with(q="salt")),
    Case("facts", MEMBERS),
    Case("notes", MEMBERS),
    Case("new_note", MEMBERS),
    Case("note", GM, secret_note),
    Case("note_editor", GM, secret_note),
    Case("search", MEMBERS, campaign_with(q="salt")),
]
