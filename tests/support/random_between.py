"""The random game between evenings: posts, calls, dates, awards and summaries."""

from boonkeeper.dates.models import GameDate
from campaign.models import Entry, PlaySession
from campaign.search import searchable
from campaign.summaries import summary_of
from heroes.models import Hero
from scenes.models import Post
from tests.support.random_game import MOVES, RandomGame
from wiki.models import Note

WHISPERED = "Psst"


class RandomWeek(RandomGame):
    def set_up(self):
        super().set_up()
        for title in ("Page 1.", "Page 2."):
            self.table.gm.post(f"{self.table.path}/notes/", title=title)

    def request_for(self, move):
        return (MOVES | WEEK_MOVES)[move](self)

    def text(self, kind):
        """Unlike any other."""
        return f"{kind} {self.seq + 100}."

    def say(self, text, **whisper):
        page = {"note": self.any(Note)}
        voice = self.one({}, {"hero": self.any(Hero)}, page, page, page | {"mask": "A rider"})
        return f"{self.one(self.table.path, self.scene())}/narration/", {"text": text, **voice, **whisper}

    def correct(self):
        post = Post.objects.filter(pk=self.any(Post)).first() or Post(id=10**6)
        return f"/posts/{post.id}/", {"text": self.text(WHISPERED if post.to else "Rain")}

    def date(self):
        return {
            "starts_at": f"2099-01-{self.number(10, 15)}T19:00:00+01:00",
            "confirmed": self.one(True, False, False),
        }

    def write_up(self):
        path = f"/sessions/{self.any(PlaySession)}/"
        draft = self.table.gm.send("GET", path).json().get("draft", "")
        return path, {"summary": f"{self.text('We met')}\n\n{draft}"}

    def end_evening(self):
        body = {"heroes": [self.any(Hero)], "xp": 2, "title": self.text("Night"), "next_date": self.date()}
        return f"/sessions/{self.any(PlaySession, open=True)}/end-evening/", body

    def check(self):
        super().check()
        sessions = list(PlaySession.objects.all())
        assert len({session.number for session in sessions}) == len(sessions)
        for post in Post.objects.all():
            entry = Entry.objects.get(campaign=post.campaign_id, seq=post.entry)
            assert (entry.data["text"], entry.hidden) == (post.text, post.hidden)
            assert entry.words == searchable(entry.text)
        # Otto is whispered nothing, so all that he may know of a whisper is his own.
        otto = self.table.other.member
        read = [entry.text for entry in Entry.seen_by(otto) if otto.id not in entry.audience]
        read = " ".join([*read, *map(summary_of, sessions)])
        assert WHISPERED not in read
        for page in Note.objects.all():
            is_masked = not Post.objects.filter(note=page.id, note_hidden=False).exclude(name="").exists()
            assert not (page.hidden and page.title in read)
            assert not (is_masked and f"({page.title})" in read)


WEEK_MOVES = {
    "post": lambda g: g.say(g.text("Rain")),
    "whisper": lambda g: g.say(g.text(WHISPERED), to=[g.one(g.table.owner, g.table.gm).member.id]),
    "edit post": RandomWeek.correct,
    "unmask": lambda g: (f"/posts/{g.any(Post, note_hidden=True)}/unmask/", {}),
    "page": lambda g: (f"/notes/{g.any(Note)}/{g.one('hide', 'reveal', 'reveal')}/", {}),
    "edit page": lambda g: (f"/notes/{g.any(Note)}/", {"title": g.text("Page")}),
    "call": lambda g: (f"{g.table.path}/calls/", {"hero": g.any(Hero)}),
    "date": lambda g: (f"{g.table.path}/dates/", g.date()),
    "answer": lambda g: (f"/dates/{g.any(GameDate)}/answer/", {"answer": g.one("yes", "maybe", "no")}),
    "decide": lambda g: (f"/dates/{g.any(GameDate)}/{g.one('confirm', 'confirm', 'cancel')}/", {}),
    "edit date": lambda g: (f"/dates/{g.any(GameDate)}/", {"starts_at": g.date()["starts_at"]}),
    "award": lambda g: (f"{g.table.path}/awards/", {"heroes": [g.any(Hero), g.any(Hero)], "xp": 3}),
    "downtime": lambda g: (f"{g.table.path}/scenes/", {"title": "Winter", "downtime": True, "start": True}),
    "write in": lambda g: (f"{g.table.path}/sessions/past/", {"number": g.number(1, 6)}),
    "edit number": lambda g: (f"/sessions/{g.any(PlaySession, open=True)}/", {"number": g.number(2, 8)}),
    "edit summary": RandomWeek.write_up,
    "end evening": RandomWeek.end_evening,
}
WEEK_DECK = [*WEEK_MOVES, *["post", "undo", "undo chain"] * 3, "edit post", "unmask", "edit summary"]
WEEK_DECK += ["session", "roll", "end", "mend"]
