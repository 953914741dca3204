"""What a player can read of the history."""

WORD = "Zyzzyva"


def numbers(table, person):
    return {entry["seq"] for entry in table.history(person)}


def latest(table):
    return table.history()[0]["seq"]


def undo(table, seq=None, person=None):
    """By default the GM undoes the latest entry."""
    return (person or table.gm).post(f"{table.path}/history/{seq or latest(table)}/undo/")


def tellings(table, person=None):
    """The readings of the history in which this player finds the word."""
    person = person or table.other
    paths = ("history/?limit=200", f"search/?q={WORD[:4]}", "recap/?bookkeeping=true", "history/export/")
    found = []
    for path in paths:
        response = person.send("GET", f"{table.path}/{path}")
        assert response.status_code == 200, path
        if WORD in response.getvalue().decode():
            found.append(path)
    return found
