from accounts.services import create_account, first_account_path, sign_in_path
from campaign.services.invites import create_invite
from campaign.services.members import edit_member
from campaign.services.safety import add_boundary
from campaign.services.sessions import start_session
from tests.access.cases import ACCOUNTS, ANYONE, GM, MEMBERS, OWNER, Case


def no_path(**body):
    return lambda table: (None, body)


def on_campaign(**body):
    return lambda table: (table.campaign.id, body)


def on_owner(**body):
    return lambda table: (table.owner.member.id, body)


def on_session(**body):
    return lambda table: (start_session(table.gm.member).id, body)


def on_invite(table):
    return create_invite(table.gm.member).id, {}


def with_code(table):
    return {"code": create_invite(table.gm.member).code}, {}


def on_boundary(table):
    return add_boundary(table.owner.member, text="Spiders").id, {}


def with_second_gm(table):
    edit_member(table.gm.member, table.other.member.id, role="gm")
    return table.campaign.id, {}


def ready_to_go(table):
    """One confirmation must suit the whole cast, and it is read without regard to case."""
    with_second_gm(table)
    cast = (table.gm, table.owner, table.other, table.outsider)
    for person, username in zip(cast, ("me", "Me", "mE", "ME"), strict=True):
        person.user.username = username
        person.user.save()
    return None, {"confirm": "me"}


def key_of(path):
    return {"key": path.split("/")[-2]}, {}


CASES = [
    Case("list_campaigns", ACCOUNTS, no_path()),
    Case("create_campaign", ACCOUNTS, no_path(name="Tides")),
    Case("read_campaign", MEMBERS),
    Case("edit_campaign", GM, on_campaign(tone="Grim", house_rules={"favor_cap": 2})),
    Case("delete_campaign", GM, on_campaign(confirm="The Salt Road")),
    Case("read_account", ACCOUNTS, no_path()),
    Case("edit_account", ACCOUNTS, no_path(name="Wren")),
    Case("delete_account", ACCOUNTS, ready_to_go),
    Case("list_campaign_members", MEMBERS),
    Case("read_member", MEMBERS, on_owner()),
    Case("edit_member", OWNER, on_owner(name="Liv")),
    Case("remove_member", GM, on_owner()),
    Case("leave_campaign", MEMBERS, with_second_gm),
    Case("create_seat_link", GM, on_owner()),
    Case("list_invites", GM),
    Case("create_invite", GM),
    Case("read_invite", GM, on_invite),
    Case("revoke_invite", GM, on_invite),
    Case("accept_invite", ACCOUNTS, with_code),
    Case("list_campaign_sessions", MEMBERS),
    Case("start_session", GM),
    Case("read_playsession", MEMBERS, on_session()),
    Case("end_session", GM, on_session()),
    Case("raise_pause", MEMBERS),
    Case("lift_pause", MEMBERS),
    Case("list_campaign_boundaries", MEMBERS),
    Case("add_boundary", MEMBERS, on_campaign(text="Spiders")),
    Case("read_boundary", MEMBERS, on_boundary),
    Case("remove_boundary", GM, on_boundary),
    Case("home", ACCOUNTS, no_path()),
    Case("account", ACCOUNTS, no_path()),
    Case("renew_link", ACCOUNTS, no_path(), method="POST"),
    Case("farewell", ACCOUNTS, no_path()),
    Case("link_kept", ACCOUNTS, no_path(), method="POST"),
    Case(
        "pasted_link", ANYONE, lambda _: (None, {"link": sign_in_path(create_account("Wren"))}), method="POST"
    ),
    Case("sign_in", ANYONE, no_path()),
    Case("sign_out", ACCOUNTS, no_path()),
    Case("sign_up", frozenset(), no_path()),
    Case("first_account", ANYONE, lambda table: key_of(first_account_path())),
    Case("personal_link", ANYONE, lambda table: key_of(sign_in_path(create_account("Wren")))),
    Case("join", ANYONE, with_code),
    Case("campaign", MEMBERS),
    Case("table", MEMBERS),
    Case("session_zero", MEMBERS),
    Case("pause", MEMBERS),
    Case("house_rules", MEMBERS),
    Case("leaving", MEMBERS),
    Case("campaign_deletion", GM),
]
