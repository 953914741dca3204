"""Brings the records of an older file up to today's models.

A file says which columns it has. Those added since get their defaults, and models added since have no rows.
Any other change to stored data needs a `Step` here, and a migration for databases and backups.
"""

import json
from functools import cache

from django.db.migrations.loader import MigrationLoader
from django.db.models import Field

from boonkeeper.transfer.exporting import encode
from boonkeeper.transfer.faults import BadFile
from boonkeeper.transfer.layout import FORMAT, Layout, Model, Record, key_of, name_of
from boonkeeper.transfer.repair import Repair
from boonkeeper.transfer.steps import Step, unless_damaged
from boonkeeper.transfer.undone_reveals import UndoneReveals
from campaign.models import Entry

# The names of the columns that a file has, by the key of their list.
Saved = dict[str, list[str]]


class PreparingReadsNothing(Step):
    """Format 1's entries rely on whole rows, but for this one kind. Its migration is `campaign` 0002."""

    def entry(self, entry: Record) -> None:
        if entry["kind"] == "scene_prepared":
            entry["reads"] = []


class WordsAreDerivedAgain(Step):
    """Format 1 kept what it derived from a page or a Fact in its row and its entries.

    Its migrations are `wiki` 0002 and `world` 0003.
    """

    def row(self, model: str, row_id: int, values: Record) -> None:
        if model in ("note", "fact"):
            for column in ("words", "gm_words", "links", "gm_links"):
                values.pop(column, None)


# What takes each format to the next.
STEPS: dict[int, list[type[Step]]] = {1: [Repair, UndoneReveals, PreparingReadsNothing, WordsAreDerivedAgain]}


@cache
def format_1_columns() -> Saved:
    """Format 1 did not name its columns. They are those of the first migrations."""
    first = [(app, "0001_initial") for app in ("campaign", "heroes", "scenes", "world", "frameworks")]
    saved = {}
    for (_, name), model in MigrationLoader(None).project_state(first).models.items():
        names = [f"{column}_id" if field.is_relation else column for column, field in model.fields.items()]
        saved["history" if name == "entry" else name] = names
    return saved


def has_default(field: Field) -> bool:
    return field.has_default() or field.null or (field.blank and field.empty_strings_allowed)


class Upgrade:
    def __init__(self, number: int, stated: object, layout: Layout) -> None:
        """`number` is the file's format, `stated` its “columns”, and `layout` what it would hold today."""
        saved = format_1_columns() if number == 1 else _checked(stated)
        if number == FORMAT:
            _refuse_newer(saved, layout)
        self.new_models = {model for model in layout if key_of(model) not in saved}
        self._new_columns = {
            model: [field for field in fields if field.attname not in saved.get(key_of(model), ())]
            for model, fields in layout.items()
        }
        self._steps = [step() for older in range(number, FORMAT) for step in STEPS[older]]

    @property
    def needs_history(self) -> bool:
        return any(step.needs_history for step in self._steps)

    def study(self, entry: Record) -> None:
        for step in self._steps:
            with unless_damaged():
                step.study(entry)

    def apply(self, model: Model, record: Record) -> None:
        for step in self._steps:
            with unless_damaged():
                if model is Entry:
                    step.entry_and_changes(record)
                else:
                    step.row(name_of(model), record["id"], record)
        # The changes inside entries get no defaults: undo puts back only the columns that they name.
        for field in self._new_columns[model]:
            if field.attname not in record and has_default(field):
                record[field.attname] = json.loads(encode(field.get_default()))


def _checked(stated: object) -> Saved:
    if isinstance(stated, dict) and all(
        isinstance(names, list) and all(isinstance(name, str) for name in names) for names in stated.values()
    ):
        return stated
    raise BadFile("The file is damaged: its “columns” must name the columns of each list.")


def _refuse_newer(saved: Saved, layout: Layout) -> None:
    known = {f"{key_of(model)}.{field.attname}" for model, fields in layout.items() for field in fields}
    unknown = {f"{key}.{name}" for key, names in saved.items() for name in names} - known
    if unknown:
        raise BadFile(
            f"That file is from a newer Boonkeeper: this server has no place for “{min(unknown)[:60]}”, "
            "so update it first."
        )
