from boonkeeper.companions.tokens import issue_token
from tests.access.cases import ACCOUNTS, ANYONE, Case

ONLY_OWNER = frozenset({"owner"})


def no_id(table):
    return None, {}


def owners_token(table):
    return issue_token(table.owner.user, "Overlay")[0].id, {}


CASES = [
    Case("list_tokens", ACCOUNTS, no_id),
    Case("create_token", ACCOUNTS, lambda table: (None, {"name": "Overlay", "read_only": True})),
    Case("read_token", ONLY_OWNER, owners_token),
    Case("revoke_token", ONLY_OWNER, owners_token),
    Case("tokens", ACCOUNTS, no_id),
    Case("api_schema", ANYONE, no_id),
    Case("api_docs", ANYONE, no_id),
    Case("api_unknown", frozenset(), no_id),
]
