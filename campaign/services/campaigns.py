"""Founding a campaign and deleting it."""

from django.db import connection, models
from django.db.models import Q, QuerySet

from accounts.models import User
from campaign.errors import BadInput
from campaign.models import Campaign, Job, Member, Receipt, Role, System, UndoRight
from campaign.recording.kinds import TableEntry
from campaign.recording.recorder import Action, action, record
from campaign.recording.transactions import writing
from campaign.recording.wakeups import wake
from campaign.search import fold


def list_campaigns(user: User) -> QuerySet[Campaign]:
    """List the campaigns where you have a seat."""
    seats = Member.objects.filter(user=user, gone=False)
    return Campaign.objects.filter(pk__in=seats.values("campaign_id")).order_by("id")


def create_campaign(user: User, *, name: str, system: str = System.GNOSIS) -> Campaign:
    """Create a campaign. The creator is its GM."""
    with writing():
        campaign = Campaign.objects.create(name=name, system=system)
        gm = Member.objects.create(campaign=campaign, user=user, name=user.name, role=Role.GM)
        with record(gm) as act:
            act.log(TableEntry.CAMPAIGN_CREATED, f"{gm.name} founds “{name}”.", undo_right=UndoRight.NOBODY)
        return act.campaign


@action(gm=True)
def delete_campaign(act: Action, *, confirm: str) -> None:
    """Delete a campaign for good, with its history. `confirm` repeats its name."""
    require_typed(act.campaign.name, confirm, "the campaign's name")
    erase_campaign(act.campaign.pk)


def require_typed(wanted: str, typed: str, what: str) -> None:
    if fold(typed).split() != fold(wanted).split():
        raise BadInput("confirm", f"To be sure, type {what}: {wanted}")


def erase_campaign(campaign_id: int) -> None:
    """Call this while holding the campaign's lock."""
    # What is staged for it points to its rows.
    for job in Job.objects.filter(campaign=campaign_id).exclude(backstage=None).only("backstage"):
        erase_campaign(job.backstage or 0)
    # Founding and joining come before a seat, so the replies kept for them point to no campaign.
    Receipt.objects.filter(
        Q(reply__startswith=f'{{"data": {{"id": {campaign_id}, ', reply__contains='"house_rules": ')
        | Q(reply__contains=f'"campaign": {campaign_id}, '),
        campaign=None,
        user__seats__campaign=campaign_id,
    ).delete()
    links = {
        link.related_model: link.field
        for link in _links_to(Campaign)
        if link.on_delete is models.CASCADE and not link.field.null
    }
    # Django would load every row to follow its cascades. It is needed only where a row has dependants
    # that are not swept here; foreign keys are checked at the commit, so the order does not matter.
    for model, field in links.items():
        if any(link.related_model not in links for link in _links_to(model)):
            model._default_manager.filter(**{field.name: campaign_id}).delete()
    with connection.cursor() as cursor:
        for model, field in links.items():
            table, column = map(connection.ops.quote_name, (model._meta.db_table, field.column))
            cursor.execute(f"DELETE FROM {table} WHERE {column} = %s", [campaign_id])
    Campaign.objects.filter(pk=campaign_id).delete()
    wake(campaign_id)


def _links_to(model: type[models.Model]) -> list:
    fields = model._meta.get_fields(include_hidden=True)
    return [field for field in fields if isinstance(field, models.ManyToOneRel)]
