"""The chapters of the API's reference."""

from typing import NamedTuple

from campaign.web.routes import Route


class Tag(NamedTuple):
    name: str
    about: str
    # A route goes to the chapter that claims the last of its path's words, or else the one before.
    words: str


TAGS = [
    Tag(
        "Campaigns",
        "Campaigns, their members, invites and play sessions.",
        "campaigns members invites sessions",
    ),
    Tag(
        "Heroes",
        "A Gnosis Hero's sheet, harm, Favor and xp.",
        "heroes disadvantages reserves rests awards grants",
    ),
    Tag("Boons and Props", "What a Hero brings to a roll.", "boons props kit"),
    Tag("Edges, Paths and Quests", "How a Hero grows.", "edges paths quests"),
    Tag(
        "Scenes",
        "Scenes, with their Circumstances, challenges and clocks.",
        "scenes circumstances challenges clocks",
    ),
    Tag("Posts", "Narration, whispers, calls on a Hero and unread marks.", "narration posts calls unread"),
    Tag("Dates", "When the table meets next.", "dates calendar"),
    Tag("Rolls", "Exact odds, rolls and their settling.", "rolls odds offers recoveries strategies drafts"),
    Tag("Facts and notes", "The campaign's world.", "facts notes secrets pins maps web showings search"),
    Tag("Adventure Frameworks", "Characters and their checks.", "characters checks contests modifiers"),
    Tag(
        "History",
        "What happened: as a list, a live stream or a recap. Undo.",
        "history events recap story luck",
    ),
    Tag("Data", "Export and import.", "export import imports"),
    Tag("Webhooks", "Sending the history to Discord or to your own server.", "webhooks"),
    Tag("Account", "Your account and its tokens.", "tokens account me"),
]
BY_WORD = {word: tag.name for tag in TAGS for word in tag.words.split()}


def tag_of(route: Route) -> str:
    words = route.path.split("/")
    if words[0] == "rolls":
        return BY_WORD["rolls"]
    return next((BY_WORD[word] for word in reversed(words) if word in BY_WORD), TAGS[0].name)
