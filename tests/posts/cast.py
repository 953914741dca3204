from tests.support.markup import words_of


def say(table, person, text="Rain.", to=None, **manner):
    """Post between scenes, and give the entry. `to` is a list of people."""
    if to is not None:
        manner["to"] = [each.member.id for each in to]
    return person.post(f"{table.path}/narration/", text=text, **manner)


def post_of(entry):
    return f"/posts/{entry['data']['post']}/"


def entry_for(table, person, entry):
    return next(each for each in table.history(person) if each["seq"] == entry["seq"])


def reads(person, path):
    reply = person.browser.get(path)
    assert reply.status_code == 200, path
    return words_of(reply.text)


def everywhere(table, person):
    """Each place where this person can read a post, with what it says."""
    pages = {page: reads(person, f"{table.path}/{page}/") for page in ("posts", "play", "feed", "history")}
    routes = ("history/", "history/export/", "recap/", "posts/")
    return pages | {each: person.send("GET", f"{table.path}/{each}").getvalue().decode() for each in routes}


def places_with(words, found):
    return {place for place, text in found.items() if words in text}
