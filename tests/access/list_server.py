from tests.access.cases import ANYONE, MEMBERS, Case

CASES = [
    Case("healthz", ANYONE, lambda table: (None, {})),
    Case("manifest", ANYONE, lambda table: (None, {})),
    Case("joined_styles", ANYONE, lambda table: ({"name": "shared"}, {})),
    Case("live", MEMBERS),
    Case("follow_events", MEMBERS),
]
