from django.db import models
from django.db.models import Q, QuerySet

from campaign.models import GameRow, Member, Ref, Refs, Versioned, Viewer
from scenes.models.scene import Scene
from wiki.models import Note


class Post(GameRow, Versioned):
    """Narration or speech, in a scene or between scenes. For its entry, see `boonkeeper.posts.wording`."""

    author = models.ForeignKey(Member, models.CASCADE, related_name="+")
    scene = models.ForeignKey(Scene, models.CASCADE, null=True, blank=True, related_name="+")
    # Its number in the history.
    entry = models.PositiveIntegerField()
    text = models.TextField()
    corrected = models.BooleanField(default=False)

    # Who speaks, if not the author. None of these is a foreign key, as a post would then stand in the way of
    # undoing the making of a Hero or a page, and that refusal would give a whisper away.
    hero = Ref(to="hero")
    character = Ref(to="character")
    note = Ref(to="note")
    # The sheet's name at the time, or the mask under which the GM speaks.
    name = models.CharField(max_length=200, blank=True)
    # The players are not to know which page is behind the mask, even if they can read it.
    note_hidden = models.BooleanField(default=False)

    # A whisper, or what the GM writes in a scene that is only prepared.
    hidden = models.BooleanField(default=False)
    # Those to whom it is whispered.
    to = Refs(to="member")

    most = None

    class Meta:
        indexes = [models.Index(fields=["campaign", "entry"]), models.Index(fields=["note"])]

    @classmethod
    def open_to(cls, player: Viewer) -> Q:
        whispered_by_them = Q(author=player.id) & ~Q(to=[])
        return Q(hidden=False) | Q(to__has=player.id) | whispered_by_them

    @classmethod
    def spoken_by(cls, member: Viewer, note_id: int) -> QuerySet["Post"]:
        """The posts in which this member knows that a page speaks."""
        posts = cls.seen_by(member).filter(note=note_id)
        return posts if member.is_gm else posts.filter(note_hidden=False)

    @property
    def audience(self) -> list[int]:
        """Who reads a whisper, besides the GMs."""
        return [self.author_id, *self.to] if self.to else []

    def note_for(self, member: Member) -> int | None:
        """The page that speaks, if this member may know."""
        if self.note is None or (self.note_hidden and not member.is_gm):
            return None
        return self.note if Note.seen_by(member).filter(pk=self.note).exists() else None
