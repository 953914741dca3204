"""The one way to change a game: an action loads rows, changes them, and logs an entry that saves them."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from copy import copy, deepcopy
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from django.db import connection

from campaign.errors import BadInput, Conflict, NotFound
from campaign.models import (
    Campaign,
    Change,
    Entry,
    GameRow,
    Member,
    Read,
    Recorded,
    System,
    UndoRight,
    Versioned,
)
from campaign.recording.guards import Guard
from campaign.recording.kinds import EntryKind
from campaign.recording.saving import write_changes
from campaign.recording.signals import tell_of
from campaign.recording.transactions import writing
from campaign.recording.wakeups import wake
from campaign.search import searchable
from rulebook.house_rules import HouseRules
from rulebook.refusal import Refusal, RefusalCode

Row = TypeVar("Row", bound=Recorded)
Game = TypeVar("Game", bound=GameRow)
Result = TypeVar("Result")
Args = ParamSpec("Args")


class Action:
    """One member's action, while it holds its campaign's lock.

    A row loaded through the action is *relied on*, and the columns that the service uses are noted:
    an earlier change to one of those can no longer be undone.
    Each row has one instance here. Change its attributes, and `log` saves and records the difference.
    A plain query relies on nothing, and what it returns must not be changed.
    """

    def __init__(self, member: Member) -> None:
        self.member = member
        self.campaign = member.campaign
        self._rows: dict[str, Any] = {}
        self._saved: dict[str, dict[str, Any]] = {}
        self._seen: set[str] = set()
        self._relied: set[str] = set()
        self._added: set[str] = set()
        self._deleted: set[str] = set()
        self.notes: list[str] = []
        self.entries: list[Entry] = []
        self._track(self.campaign)
        self._track(member)

    @property
    def seq(self) -> int:
        """The number that the next entry will have."""
        return self.campaign.seq + 1

    @property
    def rules(self) -> HouseRules:
        return self.rely(self.campaign).rules

    @property
    def session(self) -> int:
        """The number of the latest play session."""
        return self.rely(self.campaign).session

    def rely(self, row: Row) -> Row:
        """The action's own instance of this row."""
        self._relied.add(row.key)
        return self._track(row)

    def rows(self, query: Iterable[Game]) -> list[Game]:
        """The rows of a query that are not gone, counting what this action has done to them."""
        return [row for row in map(self.rely, query) if not row.gone]

    def first(self, query: Iterable[Game]) -> Game | None:
        return next(iter(self.rows(query)), None)

    def load(self, model: type[Game], **wanted: Any) -> list[Game]:
        """Fetch rows that this member may see in one query, for `get` and `named`. It relies on none yet."""
        rows = [self._track(row) for row in model.list_for(self.member, even_gone=True, **wanted)]
        self._seen.update(row.key for row in rows)
        return rows

    def preload(self, model: type[Game], row_ids: Iterable[int]) -> list[Game]:
        """As `load`, but whoever may see them, for `follow`. They come without their derived columns."""
        rows = model._default_manager.filter(campaign=self.campaign.pk, pk__in=row_ids).order_by("id")
        return [self._track(row) for row in rows.defer(*model.derived)]

    def get(self, model: type[Game], row_id: int) -> Game:
        """The row that the path names."""
        row = self._find(model, row_id)
        if row is None or row.gone:
            raise NotFound
        return row

    def named(self, model: type[Game], row_id: int, field: str, *, even_gone: bool = False) -> Game:
        """The row that a field of the body names."""
        row = self._find(model, row_id)
        if row is None or (row.gone and not even_gone):
            raise BadInput(field, f"There is no such {model._meta.verbose_name} in this campaign.")
        return row

    def _find(self, model: type[Game], row_id: int) -> Game | None:
        key = f"{model._meta.model_name}:{row_id}"
        if key not in self._seen:
            self.load(model, pk=row_id)
        return self.rely(self._rows[key]) if key in self._seen else None

    def follow(self, model: type[Game], row_id: int) -> Game:
        """The row that another row points to, whoever may see it."""
        row = self._rows.get(f"{model._meta.model_name}:{row_id}")
        if row is None:
            try:
                row = model._default_manager.get(campaign=self.campaign.pk, pk=row_id)
            except model.DoesNotExist:
                raise Conflict("That builds on something that is no longer here.") from None
        return self.rely(row)

    def add(self, row: Game) -> Game:
        """Insert a new row, so that it has an id."""
        stored = type(row)._default_manager
        if row.most and stored.filter(campaign=self.campaign, gone=False).count() >= row.most:
            kind = row._meta.verbose_name_plural
            raise Refusal(RefusalCode.TOO_MANY, f"A campaign holds at most {row.most:,} {kind}.")
        row.campaign = self.campaign
        if isinstance(row, Versioned):
            row.version = self.seq
        row.save(force_insert=True)
        self._rows[row.key], self._saved[row.key] = row, row.state()
        self._added.add(row.key)
        return row

    def added(self, model: type[Game]) -> list[Game]:
        """The rows of this model that the next entry will bring."""
        return [row for key in self._added if isinstance(row := self._rows[key], model)]

    def delete(self, row: Recorded) -> None:
        """For undo alone. Play marks a row `gone` instead."""
        self._deleted.add(self.rely(row).key)

    def forget(self, keys: Iterable[str]) -> None:
        """For rows that were written without their instances, which are out of date."""
        for key in keys:
            self._rows.pop(key, None)
            self._seen.discard(key)

    def note(self, clause: str) -> None:
        """Add something that followed ("Ash gains 1 Favor") to the next entry's sentence."""
        self.notes.append(clause)

    def log(
        self,
        kind: EntryKind,
        text: str,
        *,
        scene: int | None = None,
        heroes: Iterable[int] = (),
        data: dict[str, Any] | None = None,
        words: str = "",
        hidden: bool = False,
        audience: Iterable[int] = (),
        root: int | None = None,
        undo_right: UndoRight = UndoRight.ACTOR,
        anonymous: bool = False,
    ) -> Entry:
        """Save every change so far, as one entry. `words` are found by search, besides the text."""
        if self.notes:
            text = "; ".join([text.removesuffix("."), *self.notes])
            text += "" if text.endswith((".”", "!”", "?”")) else "."
            self.notes = []
        if undo_right == UndoRight.ACTOR and self.member.is_gm and root is None:
            # It stays a GM's to undo, should this one become a player.
            undo_right = UndoRight.GM
        self.campaign.seq += 1
        Campaign.objects.filter(pk=self.campaign.pk).update(seq=self.campaign.seq)
        changes = self._save()
        made = {change["row"] for change in changes if change["before"] is None}
        self._relied.update(change["row"] for change in changes if change["before"] is not None)
        touched = self._relied | made
        entry = Entry.objects.create(
            campaign=self.campaign,
            seq=self.campaign.seq,
            kind=kind,
            actor=None if anonymous else self.member,
            actor_name="" if anonymous else self.member.peek("name"),
            session=self.campaign.peek("session"),
            scene=scene,
            heroes=list(heroes),
            root=root,
            hidden=hidden,
            audience=sorted(set(audience)) if hidden else [],
            undo_right=undo_right,
            text=text,
            words=searchable(f"{text} {words}"),
            data=data or {},
            touched=f" {' '.join(sorted(touched))} ",
            changes=changes,
            reads=self._reads(self._relied - made),
        )
        self.entries.append(entry)
        wake(self.campaign.pk)
        return entry

    def _track(self, row: Row) -> Row:
        key = row.key
        if key not in self._rows:
            self._rows[key], self._saved[key] = row, row.watch()
        return self._rows[key]

    def _reads(self, keys: set[str]) -> list[Read]:
        reads: list[Read] = []
        for key, row in self._rows.items():
            if key in keys and (columns := row.used().keys() - row.always_read() - {"version"}):
                reads.append({"row": key, "columns": sorted(columns)})
        return reads

    def _difference(self, key: str) -> dict[str, Any]:
        saved = self._saved[key]
        return {name: value for name, value in self._rows[key].used().items() if value != saved[name]}

    def _save(self) -> list[Change]:
        changes: list[Change] = []
        updates: list[tuple[Recorded, dict[str, Any]]] = []
        for key, row in self._rows.items():
            saved = self._saved[key]
            if key in self._deleted:
                changes.append({"row": key, "before": saved, "after": None})
                continue
            if after := deepcopy(self._difference(key)):
                updates.append((row, after))
                self._saved[key] = saved | after
            if key in self._added:
                changes.append({"row": key, "before": None, "after": self._saved[key]})
            elif after:
                changes.append({"row": key, "before": {name: saved[name] for name in after}, "after": after})
            else:
                continue
            self._rely_on_targets(row, changes[-1]["after"] or {})
        write_changes(updates, made=[self._rows[key] for key in self._added - self._deleted])
        # Last, when nothing points to them any more.
        for row in map(self._rows.pop, self._deleted):
            row.delete()
        tell_of(changes, self.campaign.pk)
        self._added.clear()
        self._deleted.clear()
        return changes

    def _rely_on_targets(self, row: Recorded, values: dict[str, Any]) -> None:
        """What a row now points to must not be undone from under it."""
        for field in row._meta.concrete_fields:
            if field.related_model and values.get(field.attname):
                target = cast(type[Recorded], field.related_model)
                self._relied.add(f"{target._meta.model_name}:{values[field.attname]}")

    def finish(self) -> None:
        if unlogged := self._added | {key for key in self._rows if self._difference(key)}:
            raise RuntimeError(f"Changed without an entry: {sorted(unlogged)}")
        for row in self._rows.values():
            row.stop_watching()


class Rehearsal(Action):
    """An action played through in memory, for a preview. It takes no lock and writes nothing."""

    def adopt(self, act: Action) -> None:
        """See the rows as a real action has left them so far, without adding to what it relies on."""
        self._rows |= {key: copy(row) for key, row in act._rows.items()}
        self._seen |= act._seen

    def _track(self, row: Row) -> Row:
        return self._rows.setdefault(row.key, row)

    def add(self, row: Game) -> Game:
        return row

    def log(self, kind: EntryKind, text: str, **details: Any) -> Entry:
        self.notes = []
        return Entry(kind=kind, text=text)


def lock_campaign(campaign_id: int) -> None:
    """Wait for its lock, inside `writing`. On SQLite that is the lock already."""
    if connection.features.has_select_for_update:
        list(Campaign.objects.select_for_update(no_key=True).filter(pk=campaign_id).values("pk"))


def _lock(member: Member) -> Member:
    """Wait for the campaign's lock, and give the seat and its campaign as they stand then."""
    # A query of its own, or the seat would be as it was before the wait.
    lock_campaign(member.campaign_id)
    try:
        return Member.objects.select_related("campaign").get(pk=member.pk, user=member.user_id, gone=False)
    except Member.DoesNotExist:
        raise NotFound from None


@contextmanager
def record(member: Member) -> Iterator[Action]:
    """Lock the campaign, and only then read anything: one action at a time in a campaign."""
    with writing():
        act = Action(_lock(member))
        yield act
        act.finish()
    for entry in act.entries:
        if entry.is_seen_by(act.member) and entry.may_be_undone_by(act.member):
            member.undoable_entry = entry.seq


def action(
    *, gm: bool = False, system: System | None = None
) -> Callable[[Callable[Concatenate[Action, Args], Result]], Callable[Concatenate[Member, Args], Result]]:
    """Make a service: it is written with an `Action` first, and called with the acting member."""
    guard = Guard(gm, system)

    def decorate(
        body: Callable[Concatenate[Action, Args], Result],
    ) -> Callable[Concatenate[Member, Args], Result]:
        @wraps(body)
        def service(member: Member, /, *args: Args.args, **kwargs: Args.kwargs) -> Result:
            with record(member) as act:
                guard.check(act.member)
                return body(act, *args, **kwargs)

        service.guard = guard  # type: ignore[attr-defined]
        return service

    return decorate
