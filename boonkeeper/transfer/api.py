from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from boonkeeper.transfer.exporting import export_campaign
from boonkeeper.transfer.heroes import export_hero, import_hero
from boonkeeper.transfer.importing import import_campaign
from boonkeeper.transfer.leftovers import SILENCE
from boonkeeper.transfer.limits import LARGEST_CAMPAIGN, LARGEST_HERO
from boonkeeper.transfer.models import Import
from boonkeeper.transfer.spreadsheet import export_history
from boonkeeper.transfer.uploads import campaign_upload, hero_upload
from campaign.api.campaigns import CampaignOut
from campaign.models import Campaign
from campaign.web.fields import Body, Id, Reply
from campaign.web.routes import Route, create, get, listing
from heroes.api.replies import HeroOut
from heroes.models import Hero

JSON = "application/json"


class CampaignDocument(Body):
    __doc__ = f"A campaign's export, in UTF-8 or UTF-16, of up to {LARGEST_CAMPAIGN // 2**20:,} MB."

    def to_internal_value(self, data: dict[str, object]) -> dict[str, object]:
        # The route's `prepare` has read and checked it.
        return data


class HeroDocument(Body):
    __doc__ = (
        f"A Hero's export, of up to {LARGEST_HERO // 2**20} MB. "
        "Add `?owner=ID` to the path to give the Hero to that member."
    )

    def to_internal_value(self, data: dict[str, object]) -> dict[str, object]:
        return data | {"owner": _Owner().run_validation(data).get("owner")}


class _Owner(Body):
    owner = Id(required=False)


class ImportOut(Reply):
    class Meta:
        model = Import
        fields = ["id", "percent"]


def list_imports(user: User) -> QuerySet[Import]:
    """List your imports that are under way, and how far each has come."""
    return Import.objects.filter(user=user, alive_at__gt=timezone.now() - SILENCE).order_by("id")


ROUTES: list[Route] = [
    get("campaigns/<int:id>/export/", export_campaign, on=Campaign, gm=True, media=JSON),
    create(
        "campaigns/import/",
        import_campaign,
        prepare=campaign_upload,
        body=CampaignDocument,
        reply=CampaignOut,
        largest=LARGEST_CAMPAIGN,
        needs="account",
    ),
    listing("imports/", list_imports, reply=ImportOut, needs="account"),
    get("campaigns/<int:id>/history/export/", export_history, on=Campaign, media="text/csv"),
    get("heroes/<int:id>/export/", export_hero, on=Hero, media=JSON),
    create(
        "campaigns/<int:id>/heroes/import/",
        import_hero,
        on=Campaign,
        prepare=hero_upload,
        body=HeroDocument,
        reply=HeroOut,
        largest=LARGEST_HERO,
    ),
]
