from tests.access.cases import ANYONE, Case

CASES = [
    Case("healthz", ANYONE, lambda table: (None, {})),
]
