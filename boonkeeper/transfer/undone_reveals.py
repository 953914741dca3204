"""Hides the Reveals that format 1 undid: both entries stayed public, and each tells the secret.

It takes back what `campaign.recording.secrecy` does today, but from the history alone, as a file has no more.
"""

from boonkeeper.transfer.steps import Step, Values

# The models that could be secret in format 1. An entry about one holds its id in `data`, under this name.
CONCEALABLE = ("check", "circumstance", "clock", "note", "roll", "scenemodifier")
# These name other rows that they changed: a clock that was run into, or a Circumstance that was carried over.
NAMING_WHAT_THEY_CHANGE = ("clock_filled", "scene_started")


class UndoneReveals(Step):
    needs_history = True

    def __init__(self) -> None:
        super().__init__()
        # The keys of the scenes that are only prepared, as the history has left them so far.
        self._prepared: set[str] = set()
        # By row: the number of the last undo that made it secret again.
        self._secret_again: dict[str, int] = {}
        # By row: the players who knew of it while it was hidden.
        self._audiences: dict[str, list[int]] = {}
        # By entry hidden so far: the players who know its secret. Its undo is hidden with it.
        self._taken_back: dict[int, list[int]] = {}

    def study(self, entry: Values) -> None:
        for change in entry["changes"]:
            key, after = change["row"], change["after"] or {}
            if after.get("status") == "prepared":
                self._prepared.add(key)
            elif "status" in after:
                self._prepared.discard(key)
            if entry["kind"] == "undo" and self._conceals(after):
                self._secret_again[key] = entry["seq"]
                self._audiences[key] = list(after.get("audience", ()))

    def _conceals(self, after: Values) -> bool:
        in_a_prepared_scene = f"scene:{after.get('scene_id')}" in self._prepared
        return bool(after.get("hidden")) or after.get("status") == "prepared" or in_a_prepared_scene

    def entry(self, entry: Values) -> None:
        if entry["hidden"] is not False:
            return
        if entry["kind"] == "undo":
            # It repeats the sentence of the first entry that it reverses.
            knowers = self._taken_back.get(entry["data"]["undoes"][0])
        else:
            knowers = self._who_may_know(entry)
        if knowers is not None:
            self._taken_back[entry["seq"]] = knowers
            # A player who knows the secret anyway keeps what they did themselves.
            self._set(entry, "audience", [entry["actor_id"]] if entry["actor_id"] in knowers else [])
            self._set(entry, "hidden", True)

    def _who_may_know(self, entry: Values) -> list[int] | None:
        """The players who are in on the secret that this entry tells, or None if it tells none."""
        if entry["undone"] and _reveals_a_note(entry):
            return []
        for key in _rows_named(entry):
            if entry["seq"] < self._secret_again.get(key, 0):
                return self._audiences[key]
        return None


def _rows_named(entry: Values) -> list[str]:
    keys = [f"{model}:{entry['data'][model]}" for model in CONCEALABLE if model in entry["data"]]
    if entry["undone"]:
        keys.append(f"scene:{entry['scene']}")
        if entry["kind"] in NAMING_WHAT_THEY_CHANGE:
            keys += [change["row"] for change in entry["changes"]]
    return keys


def _reveals_a_note(entry: Values) -> bool:
    """The note on a scene or a character was read out in an entry of an everyday kind."""
    changed = [change["after"] or {} for change in entry["changes"] if change["before"]]
    only_clears_it = any(
        after.get("gm_note") == "" and after.keys() <= {"gm_note", "version"} for after in changed
    )
    read_out = entry["kind"] in ("narration", "character_changed") and only_clears_it
    return read_out or (entry["kind"] == "note_revealed" and any("gm_note" in after for after in changed))
