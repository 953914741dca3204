from campaign.recording.recorder import record
from tests.access.cases import MEMBERS, OWNER, Case


def owners_entry(table):
    with record(table.owner.member) as act:
        return {"id": table.campaign.id, "seq": act.log("narration", "Rain falls.").seq}, {}


CASES = [
    Case("list_history", MEMBERS),
    Case("preview_undo", OWNER, owners_entry),
    Case("undo", OWNER, owners_entry),
]
