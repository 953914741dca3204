from tests.access.cases import GM, MEMBERS, Case

FRIDAY = "2127-03-28T19:00:00+01:00"


def a_date(body=None, **fields):
    return lambda table: (table.gm.post(f"{table.path}/dates/", starts_at=FRIDAY, **fields)["id"], body or {})


CASES = [
    Case("list_dates", MEMBERS),
    Case("offer_date", GM, lambda table: (table.campaign.id, {"starts_at": FRIDAY})),
    Case("read_gamedate", MEMBERS, a_date()),
    Case("change_date", GM, a_date({"place": "The inn"})),
    Case("withdraw_date", GM, a_date()),
    Case("answer_date", MEMBERS, a_date({"answer": "yes"})),
    Case("confirm_date", GM, a_date()),
    Case("cancel_date", GM, a_date(confirmed=True)),
    Case("download_calendar", MEMBERS),
    Case("dates", MEMBERS),
    Case("date_list", MEMBERS),
    Case("next_date", MEMBERS),
    Case("calendar_file", MEMBERS),
    Case("date_dialog", GM, a_date()),
]
