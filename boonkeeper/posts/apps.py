from django.apps import AppConfig


class PostsConfig(AppConfig):
    name = "boonkeeper.posts"
    label = "posts"

    def ready(self) -> None:
        from boonkeeper.posts import wording
        from campaign.recording.signals import row_changed
        from scenes.models import Post
        from wiki.models import Note

        row_changed.connect(wording.follow_post, sender=Post)
        row_changed.connect(wording.follow_page, sender=Note)
