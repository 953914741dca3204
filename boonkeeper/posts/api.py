from rest_framework import serializers

from boonkeeper.posts import calls, services, unread
from boonkeeper.posts.models import HeroCall
from boonkeeper.posts.wording import speaker_of
from campaign.api.history import EntryOut
from campaign.models import Campaign
from campaign.web.fields import Body, Id, Ids, Number, Reply, ShortText, Text, Version
from campaign.web.routes import children, create, delete, get, listing, patch, post, read
from scenes.api.scenes import Narration
from scenes.models import Post, Scene

LAST_ENTRY = 2**31 - 1


class OneSheet(Body):
    hero = Id(required=False, allow_null=True, help_text="A Hero, or in Adventure Frameworks a character.")
    character = Id(
        required=False, allow_null=True, help_text="Adventure Frameworks only. The same as `hero`."
    )


class NewPost(Narration, OneSheet):
    to = Ids(help_text="The members to whisper to. The GM reads it too. Left out, it is for the table.")
    note = Id(required=False, allow_null=True, help_text="GM. The page that speaks.")
    mask = ShortText(help_text="GM. The name that the players read. They do not learn of `note`.")


class Correction(Body):
    text = Text(required=True)
    version = Version()


class PostOut(Reply):
    gm_only = ("note_hidden",)
    speaker = serializers.SerializerMethodField(help_text="Blank where authors speak as themselves.")
    note = serializers.SerializerMethodField(help_text="The page that speaks, if you may know.")

    class Meta:
        model = Post
        fields = [
            "id",
            "campaign",
            "version",
            "entry",
            "scene",
            "author",
            "text",
            "corrected",
            "speaker",
            "hero",
            "character",
            "note",
            "note_hidden",
            "hidden",
            "to",
        ]

    def get_speaker(self, post: Post) -> str:
        return speaker_of(post)

    def get_note(self, post: Post) -> int | None:
        return post.note_for(self.member)


class NewCall(OneSheet):
    prompt = ShortText(help_text="What you ask of them. The whole table reads it.")


class CallOut(Reply):
    class Meta:
        model = HeroCall
        fields = ["id", "campaign", "hero", "character", "prompt", "scene", "entry"]


class MarksIn(Body):
    posts = Number(0, LAST_ENTRY, required=False, help_text="You have read the posts up to this `seq`.")
    news = Number(0, LAST_ENTRY, required=False, help_text="You have seen the rest up to this `seq`.")


class UnreadOut(serializers.Serializer):
    posts = serializers.IntegerField(source="marks.posts", help_text="The `seq` to which posts are read.")
    news = serializers.IntegerField(source="marks.news", help_text="The `seq` to which the rest is seen.")
    unread_posts = serializers.IntegerField(source="posts")


ROUTES = [
    create("scenes/<int:id>/narration/", services.narrate, on=Scene, body=NewPost, reply=EntryOut),
    create(
        "campaigns/<int:id>/narration/",
        services.post_between_scenes,
        on=Campaign,
        body=NewPost,
        reply=EntryOut,
    ),
    children("campaigns/<int:id>/posts/", Post, on=Campaign, reply=PostOut),
    read("posts/<int:id>/", on=Post, reply=PostOut),
    patch("posts/<int:id>/", services.correct_post, on=Post, body=Correction, reply=PostOut),
    post("posts/<int:id>/unmask/", services.unmask_post, on=Post, reply=PostOut),
    listing("campaigns/<int:id>/calls/", calls.list_calls, on=Campaign, reply=CallOut),
    create("campaigns/<int:id>/calls/", calls.call_on, on=Campaign, body=NewCall, reply=CallOut),
    delete("calls/<int:id>/", calls.end_call, on=HeroCall),
    get("campaigns/<int:id>/unread/", unread.read_unread, on=Campaign, reply=UnreadOut),
    post("campaigns/<int:id>/unread/", unread.mark_read, on=Campaign, body=MarksIn, reply=UnreadOut),
]
