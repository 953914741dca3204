from tests.access.cases import ANYONE, MEMBERS, Case

CASES = [
    Case("healthz", ANYONE, lambda table: (None, {})),
    Case("live", MEMBERS),
    Case("follow_events", MEMBERS),
]
