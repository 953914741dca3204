from django.apps import AppConfig
from django.db.models.signals import post_save


class PostsConfig(AppConfig):
    name = "boonkeeper.posts"
    label = "posts"

    def ready(self) -> None:
        from boonkeeper.posts import unread, wording
        from campaign.models import Entry
        from campaign.recording.signals import rows_changed
        from scenes.models import Post
        from wiki.models import Note

        rows_changed.connect(wording.follow_posts, sender=Post)
        rows_changed.connect(wording.follow_pages, sender=Note)
        post_save.connect(wording.follow_undo, sender=Entry)
        post_save.connect(unread.follow_arrival, sender=Entry)
