from campaign.recording.recorder import record
from tests.access.cases import MEMBERS, OWNER, Case
from tests.access.list_history import owners_entry


def everyone_has_acted(table):
    for person in (table.gm, table.owner, table.other):
        with record(person.member) as act:
            act.log("narration", "Rain falls.")
    return table.campaign.id, {}


CASES = [
    *(Case(name, MEMBERS) for name in ("feed", "history", "history_stretch", "recap", "recap_file", "luck")),
    Case("read_recap", MEMBERS),
    Case("read_luck", MEMBERS),
    Case("undo_dialog", OWNER, owners_entry),
    Case("undo_latest", MEMBERS, everyone_has_acted),
]
