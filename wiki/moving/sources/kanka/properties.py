"""An entry's fields, attributes, traits and ties to other entries, as properties."""

from collections.abc import Iterator
from html import escape

from wiki.moving.markers import PageMarker
from wiki.moving.shapes import SourceProperty
from wiki.moving.sources.from_html import plain
from wiki.moving.sources.kanka.calendars import date_of
from wiki.moving.sources.kanka.export import Entry
from wiki.moving.sources.kanka.mentions import UNKNOWN, is_private_attribute
from wiki.moving.sources.kanka.rows import Row, in_order
from wiki.moving.sources.kanka.texts import Texts

_FIELDS = (
    "title",
    "age",
    "sex",
    "pronouns",
    "date",
    "suffix",
    "price",
    "size",
    "weight",
    "charges",
    "parameters",
)
_STATES = ("dead", "destroyed", "defunct", "extinct")
_STATUSES = {
    ("character", "1"): "Dead",
    ("character", "2"): "Missing",
    ("quest", "1"): "Ongoing",
    ("quest", "3"): "Abandoned",
}
# By field, the property and the module whose outer id it holds. Without a module, it holds an entity's id.
_TIES = {
    "location_id": ("Location", "location"),
    "character_id": ("Character", "character"),
    "family_id": ("Family", "family"),
    "race_id": ("Race", "race"),
    "calendar_id": ("Calendar", "calendar"),
    "organisation_id": ("Member of", "organisation"),
    "author_id": ("Author", ""),
    "instigator_id": ("Instigator", ""),
    "creator_id": ("Creator", ""),
}
# The lists of rows with such fields. Of a list with two names, only one has the marks of privacy.
_LISTS_OF_TIES = {
    "location_id": ("pivotLocations", "pivot_locations", "entityLocations"),
    "family_id": ("character_families", "characterFamilies"),
    "race_id": ("character_races", "characterRaces"),
    "organisation_id": ("organisation_memberships", "organisationMemberships"),
    "creator_id": ("itemCreators", "item_creators"),
}
# Kanka's numbers for a type of attribute, a section of traits, and two types of asset.
_CHECKBOX, _APPEARANCE, _LINK, ALIAS = "3", "1", "2", "3"
_REMINDERS = {"2": "Born", "3": "Died", "5": "Founded"}
_NO_VALUE = "—"


def properties_of(texts: Texts) -> Iterator[SourceProperty]:
    for find in (_fields, _ties, _relations, _attributes, _traits, _belongings, _assets, _reminders):
        for line in find(texts):
            yield SourceProperty(line.name, line.value, line.private or texts.names_a_secret(line.value))


def _link(entry: Entry | None, *about: str) -> str:
    link = str(PageMarker(entry.key)) if entry else UNKNOWN
    return f"{link} ({', '.join(filter(None, about))})" if any(about) else link


def _fields(texts: Texts) -> Iterator[SourceProperty]:
    outer = texts.entry.outer
    if kind := texts.entry.entity.plain("type") or outer.plain("type"):
        yield SourceProperty("Type", plain(kind))
    for name in _FIELDS:
        if outer[name] and (name != "parameters" or texts.entry.module == "dice_roll"):
            yield SourceProperty(name.capitalize(), texts.markdown(outer[name], line=True))
    for state in _STATES:
        if outer.flag(f"is_{state}"):
            yield SourceProperty("Status", state.capitalize())
    if status := _STATUSES.get((texts.entry.module, outer["status_id"])):
        yield SourceProperty("Status", status)


def _ties(texts: Texts) -> Iterator[SourceProperty]:
    export, entry = texts.export, texts.entry
    listed = export.listed_in.pop(entry.outer["id"], []) if entry.module == "character" else []
    for field, (name, module) in _TIES.items():
        names = _LISTS_OF_TIES.get(field, ())
        rows = entry.outer.rows(*names) + entry.entity.rows(*names) + (listed if names else [])
        # In its own module, the field holds the parent.
        if not module or module != entry.module:
            rows.append(Row({field: entry.outer[field]}))
        # One tie may be written several times, and is private if it is anywhere.
        by_target: dict[str, list[Row]] = {}
        for row in rows:
            by_target.setdefault(row[field], []).append(row)
        for number, same in by_target.items():
            if target := export.in_module(module, number) if module else export.entries.get(number):
                roles: dict[str, bool] = {}
                for row in same:
                    role = ", ".join(filter(None, [row.plain("role"), "former" * (row["status_id"] == "1")]))
                    roles[role] = roles.get(role, False) or row.is_secret
                if len(roles) > 1:
                    bare_is_secret = roles.pop("", False)
                    roles = {role: secret or bare_is_secret for role, secret in roles.items()}
                yield from (SourceProperty(name, _link(target, plain(role)), roles[role]) for role in roles)


def _relations(texts: Texts) -> Iterator[SourceProperty]:
    for relation in texts.entry.entity.rows("relationships"):
        target = texts.export.entries.get(relation["target_id"])
        texts.mentions.dead += target is None
        attitude = f"attitude {relation.number('attitude')}" if relation.number("attitude") else ""
        yield SourceProperty(
            relation.plain("relation") or "Related", _link(target, attitude), relation.is_secret
        )


def _attributes(texts: Texts) -> Iterator[SourceProperty]:
    for attribute in in_order(texts.entry.entity.rows("entityAttributes"), "default_order"):
        name = attribute.plain("name") or "Attribute"
        if attribute["type_id"] == _CHECKBOX:
            value = "Yes" if attribute.flag("value") else "No"
        else:
            value = _lines(texts, attribute["value"] or attribute["entry"])
        # It only says how Kanka lays out the others.
        if name != "_layout":
            yield SourceProperty(name, value or _NO_VALUE, is_private_attribute(texts.entry, attribute))


def _lines(texts: Texts, typed: str) -> str:
    return texts.markdown(typed.replace("\n", "<br>"), line=True)


def _traits(texts: Texts) -> Iterator[SourceProperty]:
    outer = texts.entry.outer
    for trait in in_order(outer.rows("characterTraits") or outer.rows("character_traits"), "default_order"):
        secret = trait.is_secret or (
            trait["section_id"] != _APPEARANCE and not outer.flag("is_personality_visible")
        )
        yield SourceProperty(
            trait.plain("name") or "Trait", _lines(texts, trait["entry"]) or _NO_VALUE, secret
        )


def _belongings(texts: Texts) -> Iterator[SourceProperty]:
    export, entity = texts.export, texts.entry.entity
    for row in entity.rows("abilities"):
        ability = export.in_module("ability", row["ability_id"])
        yield SourceProperty("Ability", _link(ability, _lines(texts, row["note"])), row.is_secret)
    for row in entity.rows("inventories"):
        item, name = export.in_module("item", row["item_id"]), plain(row.plain("name"))
        amount = f"× {plain(row.plain('amount'))}" if row["amount"] not in ("", "1") else ""
        about = [amount, plain(row.plain("position")), _lines(texts, row["description"])]
        value = _link(item, name, *about) if item else ", ".join(filter(None, [name or UNKNOWN, *about]))
        yield SourceProperty("Inventory", value, row.is_secret)


def _assets(texts: Texts) -> Iterator[SourceProperty]:
    for asset in texts.entry.entity.rows("assets"):
        name = asset.plain("name")
        if asset["type_id"] == ALIAS and asset.is_secret:
            yield SourceProperty("Other name", plain(name), private=True)
        elif asset["type_id"] == _LINK:
            address = escape(asset.row("metadata")["url"])
            link = texts.markdown(f'<a href="{address}">{address}</a>', line=True)
            yield SourceProperty(name or "Link", link or _NO_VALUE, asset.is_secret)


def _reminders(texts: Texts) -> Iterator[SourceProperty]:
    for row in texts.entry.entity.rows("reminders", "events"):
        calendar = texts.export.in_module("calendar", row["calendar_id"])
        every = plain(f"every {row.plain('recurring_periodicity')}") if row["recurring_periodicity"] else ""
        parts = [
            plain(date_of(row)),
            every,
            _lines(texts, row["comment"]),
            _link(calendar) if calendar else "",
        ]
        name = _REMINDERS.get(row["type_id"], "Reminder")
        yield SourceProperty(name, ", ".join(filter(None, parts)), row.is_secret)
