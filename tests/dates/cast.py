# Far enough ahead never to pass. Berlin's clocks go forward on the Sunday between the two.
FRIDAY, NEXT_FRIDAY = "2127-03-28T19:00:00+01:00", "2127-04-04T19:00:00+02:00"


def offer(table, starts_at=FRIDAY, **body):
    return f"/dates/{table.gm.post(f'{table.path}/dates/', starts_at=starts_at, **body)['id']}/"
