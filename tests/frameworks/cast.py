from tests.support.table import Table


def character(table, person=None, name="Wren", **sheet):
    return (person or table.owner).post(f"{table.path}/characters/", name=name, **sheet)["id"]


def scene(table, start=True):
    made = table.gm.post(f"{table.path}/scenes/", title="The roof")["id"]
    if start:
        table.gm.post(f"/scenes/{made}/start/")
    return made


class Game(Table):
    """A running scene, and the owner's character Wren with Fight 10 and Move 9."""

    def __init__(self):
        super().__init__("frameworks")
        self.wren, self.scene = character(self, scores={"Fight": 10, "Move": 9}), scene(self)
        self.sheet = f"/characters/{self.wren}/"
        self.checks, self.modifiers = (f"/scenes/{self.scene}/{part}/" for part in ("checks", "modifiers"))

    def body(self, **more):
        return {"character": self.wren, "score": "Fight", **more}

    def check(self, by=None, **more):
        return (by or self.owner).post(self.checks, **self.body(**more))

    def target(self, by=None, **more):
        return self.check(by, **more)["target"]

    def refusal(self, by=None, **more):
        return (by or self.owner).refused(self.checks, **self.body(**more))


def open_panel(phone):
    # For a moment after a roll, a tap on the bar is taken for a slip of the thumb.
    phone.wait_for_timeout(450)
    phone.get_by_role("button", name="Check", exact=True).tap()
