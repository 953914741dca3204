def ids(*people):
    return [person.member.id for person in people]


def secret(table, page, text="He owes the ferryman", *, to=()):
    """A secret of this page, told to these people."""
    made = table.gm.post(f"/notes/{page}/secrets/", text=text)["id"]
    if to:
        table.gm.post(f"/secrets/{made}/reveal/", to=ids(*to))
    return made
