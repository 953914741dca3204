"""The random game, for Adventure Frameworks."""

from itertools import combinations

from campaign.models import Member, PlaySession
from frameworks.models import Character, Check, SceneModifier
from rulebook.check_terms import MARKERS, MOST_MARKERS, MOVEMENT, OPPOSITES
from scenes.models import Clock, Scene
from tests.frameworks.cast import character, scene
from tests.support.random_game import MOVES, RandomGame

SCORES = ("Fight", "Move", "Wits")


class RandomFrameworksGame(RandomGame):
    system = "frameworks"

    def set_up(self):
        for player in (self.table.owner, self.table.other):
            character(self.table, player, scores={"Fight": 10, "Move": 9})
        scene(self.table)

    def request_for(self, move):
        return FRAMEWORKS_MOVES[move](self)

    def sheet(self):
        return f"/characters/{self.any(Character)}"

    def attempt(self):
        body = {"character": self.any(Character), "score": self.one("Fight", *SCORES)}
        furious = {"privileges": ["sundry"], "parts": [{"score": "Fight"}]}
        return f"{self.table.path}/checks/", body | self.one({}, {"hidden": True}, furious)

    def modifier(self):
        body = {"modifier": self.one(*OPPOSITES[0]), "hidden": self.one(True, False)}
        return f"{self.scene()}/modifiers/", body | self.one({}, {"character": self.any(Character)})

    def check(self):
        for sheet in Character.objects.all():
            assert all(0 <= count <= MOST_MARKERS for count in sheet.markers.values())
            assert sheet.movement in ("", MOVEMENT) or sheet.find_score(sheet.movement)
        assert all(0 <= clock.filled <= clock.wedges for clock in Clock.objects.all())
        assert PlaySession.objects.filter(gone=False, open=True).count() <= 1
        assert not Check.objects.filter(scene__status="prepared").exists()
        for one, other in combinations(SceneModifier.objects.filter(gone=False, hidden=False), 2):
            on_one_check = one.character_id is None or other.character_id in (None, one.character_id)
            assert not (one.scene_id == other.scene_id and on_one_check and one.modifier != other.modifier)


FRAMEWORKS_MOVES = {
    "check": RandomFrameworksGame.attempt,
    "reveal check": lambda g: (f"/checks/{g.any(Check, hidden=True)}/reveal/", {}),
    "amend check": lambda g: (
        f"/checks/{g.any(Check)}/amend/",
        {g.one("modifiers", "modifiers", "waived"): [g.one("cover", *OPPOSITES[0])]},
    ),
    "modifier": RandomFrameworksGame.modifier,
    "modifier step": lambda g: (f"/modifiers/{g.any(SceneModifier)}/{g.one('reveal', 'remove')}/", {}),
    "new character": lambda g: (f"{g.table.path}/characters/", {"name": "Vex", "scores": {"Fight": 8}}),
    "edit scores": lambda g: (f"{g.sheet()}/", {"scores": {g.one(*SCORES): g.one(None, 7, 11)}}),
    "edit movement": lambda g: (f"{g.sheet()}/", {"movement": g.one(*SCORES)}),
    "edit text": lambda g: (f"{g.sheet()}/", {g.one("name", "description"): f"Text {g.number(1, 99)}"}),
    "rename score": lambda g: (f"{g.sheet()}/scores/", {"score": g.one(*SCORES), "name": g.one(*SCORES)}),
    "marker": lambda g: (f"{g.sheet()}/markers/", {"marker": g.one(*MARKERS), "amount": g.number(-1, 2)}),
    "guard": lambda g: (f"{g.sheet()}/guard/", {"guard": g.one(True, False)}),
    "retire": lambda g: (f"{g.sheet()}/{g.one('retire', 'restore', 'restore')}/", {}),
    "hand over": lambda g: (f"{g.sheet()}/hand-over/", {"to": g.any(Member)}),
    "prepare": lambda g: (f"{g.table.path}/scenes/", {"title": "Next", "start": g.one(True, False)}),
    "start": lambda g: (f"/scenes/{g.any(Scene, status='prepared')}/start/", {}),
    "end": lambda g: (f"{g.scene()}/end/", {}),
    "clock": lambda g: (f"{g.table.path}/clocks/", {"name": "Tide", "wedges": 4}),
    "hide or reveal": lambda g: (f"/clocks/{g.any(Clock)}/{g.one('hide', 'reveal')}/", {}),
    **{move: MOVES[move] for move in ("fill", "edit clock", "edit scene", "session", "mend", "undo")},
}
FRAMEWORKS_DECK = [*FRAMEWORKS_MOVES, *["check", "marker", "modifier"] * 3]
