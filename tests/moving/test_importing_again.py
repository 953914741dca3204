from campaign.models import Picture
from tests.moving.imports import imported, linked_from, pages, reasons, secrets, undo_import
from tests.moving.test_importing import VAULT
from tests.moving.vaults import zipped
from tests.wiki.pictures import drawing, saved
from wiki.models import Note
from wiki.moving.seal import RUNNING_NOTES, sealed

PRIVATE = "---\nprivate: true\n---\n"


def fates(report):
    return {fate: report[fate] for fate in ("new", "updated", "unchanged", "kept") if report[fate]}


def path_of(table, title):
    return f"/notes/{pages(table)[title]['id']}/"


def test_the_same_source_changes_nothing(table):
    vault = VAULT | {
        "Map.md": "![[map.jpg]] [[North/Inn]]",
        "map.jpg": saved(),
        "North/Inn.md": "",
        "Inn.md": "",
    }
    vault["Saga.md"] = "Salt and rain.\n\n" * 7_000
    first = imported(table, vault)
    before = pages(table)
    report = imported(table, vault)
    assert (report["again"], fates(report)) == (True, {"unchanged": first["pages"]})
    assert (pages(table), Picture.objects.count()) == (before, 1)


def test_a_page_follows_its_source_unless_it_was_edited_or_removed_here(table):
    imported(table, VAULT)
    table.gm.patch(path_of(table, "Harbour"), text="Mine.")
    table.gm.delete(path_of(table, "Plot"))
    changed = {path: f"{text}\n\nLater." for path, text in VAULT.items()} | {"Inn.md": "[[Harbour]]"}
    report = imported(table, changed)
    here = pages(table)
    assert fates(report) == {"new": 1, "updated": 1, "unchanged": 2, "kept": 1}
    assert Note.objects.filter(gone=False).count() == len(here) == 5
    assert (here["Harbour"]["text"], here["Reeve"]["text"][-6:]) == ("Mine.", "Later.")
    assert linked_from(table, here["Inn"]) == [here["Harbour"]["id"]]
    skipped = reasons(report["skipped"])
    assert "edited here" in skipped["Harbour"]
    assert "removed here" in skipped["Plot"]


def test_another_vault_with_a_file_of_the_same_name_overwrites_nothing(table):
    imported(table, {"Index.md": "Of the coast.", "Reeve.md": "Tall.", "Inn.md": "Warm."}, name="coast.zip")
    report = imported(
        table, {"Index.md": "Of the hills.", "Mine.md": "Deep.", "Ox.md": "Slow."}, name="hills.zip"
    )
    assert (report["again"], Note.objects.filter(title="Index").count()) == (False, 2)


def test_once_all_its_pages_are_removed_or_undone_a_source_comes_afresh(table):
    undo_import(table, imported(table, VAULT))
    assert fates(imported(table, VAULT)) == {"new": 5}
    table.gm.post(f"{table.path}/notes/remove/", matching={})
    assert fates(imported(table, VAULT)) == {"new": 5}


def test_a_file_that_was_moved_or_renamed_is_still_its_page(table):
    tale = "A long tale of the coast, with more than enough words in it to be told from any other. [[Inn]]"
    imported(table, {"Old/Inn.md": "Warm.", "Old/Tale.md": tale, "Old/Ox.md": "Slow.", "Mill.md": "Turns."})
    before = pages(table)
    report = imported(
        table, {"New/Inn.md": "Warm.", "Old/Saga.md": tale, "Ox.md": "Fast.", "Mill.md": "Turns."}
    )
    here = pages(table)
    assert fates(report) == {"new": 1, "updated": 3, "unchanged": 2}
    assert [here[title]["id"] for title in ("Inn", "Saga", "Ox")] == [
        before[t]["id"] for t in ("Inn", "Tale", "Ox")
    ]
    assert (here["Inn"]["parent"], here["Ox"]["parent"]) == (here["New"]["id"], None)


def test_a_page_that_was_moved_here_stays_and_one_that_the_source_lost_is_reported(table):
    imported(table, VAULT)
    table.gm.patch(path_of(table, "Reeve"), parent=None)
    report = imported(table, {path: f"{text} Later." for path, text in VAULT.items() if path != "Plot.md"})
    assert (pages(table)["Reeve"]["parent"], report["updated"]) == (None, 2)
    assert "no longer has" in reasons(report["warnings"])["Plot"]


def test_who_sees_a_page_stays_as_the_gm_left_it(table):
    vault = {f"{title}.md": title for title in ("Shown", "Taken back", "Told to one", "Untouched")}
    imported(table, vault)
    for title in ("Shown", "Taken back"):
        table.gm.post(f"{path_of(table, title)}reveal/")
    table.gm.post(f"{path_of(table, 'Taken back')}hide/")
    table.gm.post(f"{path_of(table, 'Told to one')}reveal/", to=[table.owner.member.id])
    imported(table, {path: f"{text}, later" for path, text in vault.items()})
    assert (set(pages(table, table.other)), set(pages(table, table.owner))) == (
        {"Shown"},
        {"Shown", "Told to one"},
    )

    # Following the marks is the GM's word on those pages that they have had no say about.
    preview = imported(table, vault, "hidden=false&preview=true")
    imported(table, vault, "hidden=false")
    assert sorted(pages(table, table.other)) == preview["table"]["titles"] == ["Shown", "Untouched"]


def test_words_that_the_source_now_marks_private_do_not_reach_a_page_that_players_see(table):
    imported(table, {"Reeve.md": "Tall."}, "hidden=false")
    report = imported(table, {"Reeve.md": f"{PRIVATE}A spy."}, "hidden=false")
    assert "now marks it private" in reasons(report["skipped"])["Reeve"]
    assert pages(table, table.owner)["Reeve"]["text"] == "Tall."
    table.gm.post(f"{path_of(table, 'Reeve')}hide/")
    assert table.gm.post(f"{table.path}/notes/reveal/", matching={})["changed"] == 0
    imported(table, {"Reeve.md": f"{PRIVATE}A spy."}, "hidden=false")
    assert (pages(table)["Reeve"]["text"], pages(table, table.owner)) == ("A spy.", {})


def test_secrets_follow_the_source_but_for_those_told_or_removed_here(table):
    imported(table, {"Reeve.md": "Tall. %%Told%% %%Removed%% %%Dropped%% %%Same%%"}, "hidden=false")
    told, removed, *_ = table.gm.list(f"{path_of(table, 'Reeve')}secrets/")
    table.gm.post(f"/secrets/{told['id']}/reveal/")
    table.gm.delete(f"/secrets/{removed['id']}/")
    seen = pages(table, table.owner)
    imported(table, {"Reeve.md": "Tall. %%Removed%% %%Same%% %%New%%"}, "hidden=false")
    assert secrets(table, "Reeve") == ["Told", "Same", "New"]
    assert (secrets(table, "Reeve", table.owner), pages(table, table.owner)) == (["Told"], seen)


def test_a_change_to_the_gms_part_shows_to_no_player_but_outdates_the_gms_form(table):
    def vault(note):
        return {"Reeve.md": sealed("", "Tall.", [f"> [!secret] {RUNNING_NOTES}\n> {note}"])}

    imported(table, vault("A spy."), "hidden=false")
    seen, form = pages(table, table.owner), pages(table)["Reeve"]
    assert form["gm_note"] == "A spy."
    assert fates(imported(table, vault("No spy."), "hidden=false")) == {"updated": 1}
    assert pages(table, table.owner) == seen
    stale = table.gm.refused(f"/notes/{form['id']}/", "PATCH", gm_note="Mine.", version=form["version"])
    assert stale == (409, "stale_version")


def test_a_form_is_stale_only_if_it_is_from_before_the_update(table):
    imported(table, {"Reeve.md": "Tall."})
    before = pages(table)["Reeve"]
    imported(table, {"Reeve.md": "Short."})
    after, path = pages(table)["Reeve"], path_of(table, "Reeve")
    table.gm.patch(path, summary="A warden.")
    assert table.gm.refused(path, "PATCH", text="Mine.", version=before["version"]) == (409, "stale_version")
    assert table.gm.patch(path, text="Mine.", version=after["version"])["text"] == "Mine."


def test_a_picture_that_changed_takes_the_old_ones_place(table):
    imported(table, {"Map.md": "![[map.jpg]]", "map.jpg": saved()}, "hidden=false")
    report = imported(table, {"Map.md": "![[map.jpg]]", "map.jpg": saved(drawing((60, 40)))}, "hidden=false")
    listed = f"{path_of(table, 'Map')}pictures/"
    assert [(each["name"], each["width"]) for each in table.owner.list(listed)] == [("map.jpg", 60)]
    undo_import(table, report)
    assert [(each["name"], each["width"]) for each in table.owner.list(listed)] == [("map.jpg", 120)]


def test_a_title_given_here_to_a_hidden_page_does_not_reach_a_public_one(table):
    vault = {"Stranger.md": f"{PRIVATE}Hooded.", "Inn.md": "Has a [[Stranger]]."}
    imported(table, vault, "hidden=false")
    vex = table.gm.patch(path_of(table, "Stranger"), title="Lord Vex")
    imported(table, vault | {"Road.md": "[[Stranger]] came."}, "hidden=false")
    seen = pages(table, table.owner)
    assert [seen[title]["text"] for title in ("Inn", "Road")] == ["Has a [[Stranger]].", "[[Stranger]] came."]
    assert linked_from(table, seen["Road"]) == [vex["id"]]


def test_a_page_that_keeps_its_private_wording_keeps_its_mark(table):
    imported(table, {"Reeve.md": f"{PRIVATE}A spy."})
    table.gm.patch(path_of(table, "Reeve"), summary="Mine.")
    assert fates(imported(table, {"Reeve.md": "Tall."})) == {"kept": 1}
    assert table.gm.post(f"{table.path}/notes/reveal/", matching={})["changed"] == 0


def test_two_vaults_made_from_one_template_overwrite_nothing(table):
    for name in ("coast", "hills"):
        report = imported(table, {f"{path}.md": f"Of the {name}." for path in "ABC"}, name=f"{name}.zip")
        assert fates(report) == {"new": 3}


def test_a_vault_is_known_under_another_name_although_every_page_has_grown(table):
    imported(table, {"Inn.md": "Warm, by the [[Mill]].", "Mill.md": "Turns."}, name="coast.zip")
    grown = {"Inn.md": "Warm, by the [[Mill]]. And dry.", "Mill.md": "Turns. Creaks."}
    assert fates(imported(table, grown, name="Archive.zip")) == {"updated": 2}


def test_a_vault_is_known_once_it_has_a_second_folder(table):
    imported(table, zipped({"People/Reeve.md": "Tall.", "People/Gull.md": "Old."}), "hidden=false")
    later = {"People/Reeve.md": "Short.", "People/Gull.md": "Young.", "Places/Inn.md": "Warm."}
    assert fates(imported(table, zipped(later), "hidden=false")) == {"new": 3, "updated": 2}
    assert fates(imported(table, zipped(later), "hidden=false")) == {"unchanged": 5}


def test_a_page_that_was_renamed_and_made_private_leaves_no_twin_to_reveal(table):
    imported(table, {"Reeve.md": "A spy.", "Inn.md": "Warm."})
    imported(table, {"The spy.md": f"{PRIVATE}A spy.", "Inn.md": "Warm."})
    table.gm.post(f"{table.path}/notes/reveal/", matching={})
    assert set(pages(table, table.owner)) == {"Inn"}


def test_the_gm_is_told_of_each_private_page_that_players_see(table):
    imported(table, {"Reeve.md": "Tall.", "Plot.md": f"{PRIVATE}Soon."}, "hidden=false")
    table.gm.patch(path_of(table, "Reeve"), summary="Mine.")
    table.gm.post(f"{path_of(table, 'Plot')}reveal/")
    report = imported(table, {"Reeve.md": f"{PRIVATE}Tall.", "Plot.md": f"{PRIVATE}Tonight."}, "preview=true")
    assert "now marks it private" in reasons(report["skipped"])["Reeve"]
    assert "Players read its new words" in reasons(report["warnings"])["Plot"]
