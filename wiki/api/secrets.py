from campaign.web.fields import Body, Reply, Version
from campaign.web.routes import children, create, delete, patch, post, read
from wiki.api.fields import Markdown
from wiki.api.notes import Chosen
from wiki.limits import LONGEST_SECRET
from wiki.models import Note, Secret
from wiki.services import secrets


class SecretOut(Reply):
    gm_only = ("known_to",)

    class Meta:
        model = Secret
        fields = ["id", "version", "note", "text", "hidden", "known_to"]
        extra_kwargs = {"hidden": {"help_text": "False once the whole table has been told."}}


class SecretIn(Body):
    text = Markdown(required=True, max_length=LONGEST_SECRET, help_text="Markdown, with links.")


class SecretEdit(SecretIn):
    version = Version()


ROUTES = [
    children("notes/<int:id>/secrets/", Secret, on=Note, reply=SecretOut),
    create("notes/<int:id>/secrets/", secrets.write_secret, on=Note, body=SecretIn, reply=SecretOut),
    read("secrets/<int:id>/", on=Secret, reply=SecretOut),
    patch("secrets/<int:id>/", secrets.edit_secret, on=Secret, body=SecretEdit, reply=SecretOut),
    delete("secrets/<int:id>/", secrets.remove_secret, on=Secret),
    post("secrets/<int:id>/reveal/", secrets.reveal_secret, on=Secret, body=Chosen, reply=SecretOut),
    post("secrets/<int:id>/hide/", secrets.hide_secret, on=Secret, body=Chosen, reply=SecretOut),
]
