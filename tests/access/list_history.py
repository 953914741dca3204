from campaign.recording.recorder import record
from tests.access.cases import GM, MEMBERS, OWNER, Case
from tests.support.heroes import ready


def owners_entry(table):
    with record(table.owner.member) as act:
        return {"id": table.campaign.id, "seq": act.log("narration", "Rain falls.").seq}, {}


def owners_chain(table):
    return owners_entry(table)[0], {"chain": [1]}


def harm_marked(table):
    table.gm.post(f"{ready(table)}/harm/", kind="stress")
    return {"id": table.campaign.id, "seq": table.history()[0]["seq"]}, {}


CASES = [
    Case("list_history", MEMBERS),
    Case("preview_undo", OWNER, owners_entry),
    Case("undo", OWNER, owners_entry),
    Case("undo_chain", OWNER, owners_chain),
    Case("preview_mend", GM, harm_marked),
    Case("mend", GM, harm_marked),
]
