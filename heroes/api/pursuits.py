from rest_framework import serializers

from campaign.models import Campaign
from campaign.web.fields import Body, Flag, Ids, Name, Number, Text
from campaign.web.routes import children, create, listing, patch, post, read
from heroes.api.fields import Edit, Priced, Removal, Tier
from heroes.api.replies import PathOut, QuestOut
from heroes.models import Hero, Path, Quest, QuestStatus
from heroes.queries import list_quests
from heroes.services import paths, quests
from heroes.services.rights import GNOSIS
from rulebook.pursuits import MOST_UNCAPPED_XP


class PathTerms(Body):
    walked_by = Text(help_text="What walks it.")
    stepped_off_by = Text(help_text="What steps off it.")
    completed_by = Text(help_text="What completes it, if anything.")


class NewPath(PathTerms, Priced):
    name = Name()


class PathEdit(Edit, PathTerms):
    pass


class NextPath(PathTerms):
    name = Name(required=False, help_text="The new Path. Left out, its free pick waits.")


class QuestTerms(Body):
    goal = Text()
    age = Number(0, 10_000, required=False, help_text="GM only: how many play sessions ago it was created.")
    last_pursued = Number(0, 10_000, required=False, allow_null=True, help_text="GM only: as `age`.")


class NewQuest(QuestTerms, Priced):
    name = Name()


class QuestEdit(Edit, QuestTerms):
    pass


class QuestDone(Body):
    done = Flag()


class QuestFilter(Body):
    status = serializers.ChoiceField(QuestStatus.choices, required=False)


class QuestReward(Body):
    heroes = Ids(help_text="Who is rewarded. Left out, `to` decides.")
    to = serializers.ChoiceField(
        ["hero", "party", "group"],
        required=False,
        help_text="The Quest's Hero (the default), those of the players present, or all ready Heroes.",
    )
    xp = Number(0, MOST_UNCAPPED_XP, required=False, help_text="Up to 10, unless there is a `quest_cap`.")
    reserved_xp = Number(0, MOST_UNCAPPED_XP, required=False, help_text="As `xp`.")
    reserved_for = Name(required=False, help_text="The name of a Boon, present or future.")
    favor = Flag(help_text="1 Favor.")
    prop = Name(required=False, help_text="A new Prop's name.")
    prop_tier = Tier(required=False)
    contact = Name(required=False, help_text="A new Contact's name.")
    kit = Name(required=False, help_text="The name of new Kit Gear.")
    logos = Flag(help_text="1 Logos back to the Quest's creator. True by default.")


ROUTES = [
    children("heroes/<int:id>/paths/", Path, on=Hero, reply=PathOut),
    create("heroes/<int:id>/paths/", paths.take_path, on=Hero, body=NewPath, reply=PathOut),
    read("paths/<int:id>/", on=Path, reply=PathOut),
    patch("paths/<int:id>/", paths.edit_path, on=Path, body=PathEdit, reply=PathOut),
    post("paths/<int:id>/walk/", paths.walk_path, on=Path, reply=PathOut),
    post("paths/<int:id>/step-off/", paths.step_off_path, on=Path, reply=PathOut),
    post("paths/<int:id>/complete/", paths.complete_path, on=Path, body=NextPath, reply=PathOut),
    post("paths/<int:id>/remove/", paths.remove_path, on=Path, body=Removal, reply=PathOut),
    listing(
        "campaigns/<int:id>/quests/",
        list_quests,
        on=Campaign,
        body=QuestFilter,
        reply=QuestOut,
        system=GNOSIS,
    ),
    children("heroes/<int:id>/quests/", Quest, on=Hero, reply=QuestOut),
    create("heroes/<int:id>/quests/", quests.create_quest, on=Hero, body=NewQuest, reply=QuestOut),
    read("quests/<int:id>/", on=Quest, reply=QuestOut),
    patch("quests/<int:id>/", quests.edit_quest, on=Quest, body=QuestEdit, reply=QuestOut),
    post("quests/<int:id>/pursue/", quests.pursue_quest, on=Quest, reply=QuestOut),
    post("quests/<int:id>/done/", quests.mark_quest_done, on=Quest, body=QuestDone, reply=QuestOut),
    post("quests/<int:id>/complete/", quests.complete_quest, on=Quest, body=QuestReward, reply=QuestOut),
    post("quests/<int:id>/abandon/", quests.abandon_quest, on=Quest, reply=QuestOut),
    post("quests/<int:id>/remove/", quests.remove_quest, on=Quest, body=Removal, reply=QuestOut),
]
