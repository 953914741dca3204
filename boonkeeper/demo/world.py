"""The wiki of The Drowned Bell. The pictures were drawn for it."""

from dataclasses import dataclass
from pathlib import Path

from campaign.images import clean_image
from campaign.models import Member
from wiki.services.notes import change_note_image, write_note
from wiki.services.secrets import reveal_secret, write_secret
from wiki.shapes import Property

PICTURES = Path(__file__).parent / "pictures"

SALTMARROW = """\
A port built on the roofs of the last one. Everything here is owed to someone.

## Who to know

```pages
kind: person
show: summary, Serves
```
"""
OLD_MARROW = """\
The town under the harbour. [[The Harbour Warden]] forbids anyone to go down, and keeps the only key to the \
Wet Stair.

> [!warning] The tide
> It stays out for one hour, and comes back faster than a horse.

| Street | What is left |
|---|---|
| Chandlers' Row | wax, by the ton |
| Bell Lane | [[The Belfry]], still upright |
"""
THE_HOUR = """\
Three things are needed before the water comes back.

- [x] Get the chart from [[The Harbour Warden]]
- [ ] Open [[The Belfry]]
- [ ] Learn who [[Saint Orrow]] was
"""


@dataclass(frozen=True)
class World:
    """The ids of the pages that the scenes name, and of the picture that is shown in one."""

    customs: int
    marrow: int
    belfry: int
    warden: int
    ringer: int
    bell: int
    chart: int | None


def _picture(gm: Member, page: int, name: str) -> int | None:
    return change_note_image(gm, page, clean_image((PICTURES / f"{name}.webp").read_bytes())).image_id


def _properties(**values: str) -> list[Property]:
    return [Property(name=name, value=value) for name, value in values.items()]


def _circumstance(name: str, tier: int, *modifiers: str, hidden: bool = False) -> dict[str, object]:
    return {"name": name, "tier": tier, "modifiers": list(modifiers), "condition": "", "hidden": hidden}


def write_the_world(gm: Member, player: Member) -> World:
    port = write_note(
        gm, title="Saltmarrow", kind="place", summary="A port in debt to its own harbour.", text=SALTMARROW
    ).id
    customs = write_note(
        gm,
        title="The Customs House",
        kind="place",
        parent_id=port,
        summary="Where every debt in port is written down.",
        text="Four floors of ledgers, and one chair.",
    ).id
    marrow = write_note(
        gm,
        title="Old Marrow",
        kind="place",
        parent_id=port,
        tags=["drowned"],
        summary="The town under the harbour, dry for one hour a year.",
        text=OLD_MARROW,
        circumstances=[
            _circumstance("Weed-slick stairs", 1),
            _circumstance("A second way out", 2, hidden=True),
        ],
    ).id
    write_secret(gm, marrow, text="It was sunk on purpose, to drown a debt.")
    belfry = write_note(
        gm,
        title="The Belfry",
        kind="place",
        parent_id=marrow,
        tags=["drowned"],
        summary="The one tower that the sea has not leaned on.",
        circumstances=[_circumstance("Rotten beams", 2, "one_shot")],
    ).id
    bell = write_note(
        gm,
        title="The Drowned Bell",
        kind="item",
        parent_id=belfry,
        summary="It hums before a wreck.",
        text="Cast for [[Saint Orrow]]. [[Pim]] hears it in his sleep.",
    ).id
    write_secret(gm, bell, text="When it is rung, every promise made in the port falls due.")
    write_note(
        gm,
        title="The Ledgermen",
        kind="faction",
        parent_id=port,
        summary="Clerks with cudgels.",
        properties=_properties(Seat="[[The Customs House]]"),
    )
    write_note(gm, title="One hour of dry land", kind="thread", summary="Reach the bell.", text=THE_HOUR)
    write_note(
        player,
        title="Mother Gull",
        kind="person",
        parent_id=port,
        tags=["friend"],
        summary="A fence who buys anything wet.",
        text="She taught [[Isolde Vane]] to dive, and has been charging for it since.",
    )
    warden, ringer = _warden(gm, player, customs), _ringer(gm, belfry)
    return World(customs, marrow, belfry, warden, ringer, bell, chart=_picture(gm, marrow, "chart"))


def _warden(gm: Member, player: Member, customs: int) -> int:
    page = write_note(
        gm,
        title="The Harbour Warden",
        kind="person",
        parent_id=customs,
        other_names=["Odile Crake"],
        tags=["patron"],
        summary="She holds every debt in port.",
        properties=_properties(
            Serves="[[The Ledgermen]]", Wants="[[The Drowned Bell]]", Voice="Never raised"
        ),
        text="She has not set foot on a boat in thirty years. [[Isolde Vane]] owes her a ship.",
        opposition={"pain": 5, "scale": "similar_power", "risk": "stressful", "wedges": 4},
    ).id
    _picture(gm, page, "warden")
    forged = write_secret(gm, page, text="Isolde's debt was paid long ago. The Warden tore out the page.")
    reveal_secret(gm, forged.id, to=[player.id])
    write_secret(gm, page, text="[[The drowned ringer]] is her brother.")
    return page


def _ringer(gm: Member, belfry: int) -> int:
    page = write_note(
        gm,
        title="The drowned ringer",
        kind="person",
        parent_id=belfry,
        hidden=True,
        tags=["drowned"],
        summary="He promised to ring the hour, and has not been let off.",
        opposition={"pain": 6, "scale": "punching_up", "risk": "bloody", "wedges": 6},
    ).id
    _picture(gm, page, "ringer")
    write_secret(gm, page, text="He will stop for anyone who takes over the rope.")
    return page
