from django.http import HttpRequest
from django.urls import reverse
from rest_framework import serializers

from accounts.addresses import shareable_url
from campaign.models import Campaign, Invite, Member, Role
from campaign.services import invites
from campaign.services.members import edit_member, leave_campaign, remove_member
from campaign.web.fields import Body, Name, Number, Reply
from campaign.web.routes import children, create, delete, listing, patch, post, read


class MemberOut(Reply):
    seated = serializers.SerializerMethodField(help_text="False for a seat that waits to be handed out.")
    you = serializers.SerializerMethodField()

    class Meta:
        model = Member
        fields = ["id", "campaign", "name", "role", "logos", "seated", "you"]

    def get_seated(self, member: Member) -> bool:
        return member.user_id is not None

    def get_you(self, member: Member) -> bool:
        return member.user_id == self.context["request"].user.pk


class MemberChanges(Body):
    name = Name(required=False)
    role = serializers.ChoiceField(Role.choices, required=False)


def invite_url(request: HttpRequest, invite: Invite) -> str:
    return shareable_url(request, reverse("join", args=[invite.code]))


class InviteOut(Reply):
    url = serializers.SerializerMethodField()

    class Meta:
        model = Invite
        fields = ["id", "campaign", "code", "url", "seat", "created_at", "expires_at"]

    def get_url(self, invite: Invite) -> str:
        return invite_url(self.context["request"], invite)


class NewInvite(Body):
    days = Number(1, 3650, required=False, allow_null=True, help_text="30 if left out. Null never expires.")


class Joining(Body):
    name = Name(required=False, help_text="Your name at this table, if not your account's.")


ROUTES = [
    children("campaigns/<int:id>/members/", Member, on=Campaign, reply=MemberOut),
    read("members/<int:id>/", on=Member, reply=MemberOut),
    patch("members/<int:id>/", edit_member, on=Member, body=MemberChanges, reply=MemberOut),
    delete("members/<int:id>/", remove_member, on=Member),
    post("campaigns/<int:id>/leave/", leave_campaign, on=Campaign, status=204),
    create("members/<int:id>/link/", invites.create_seat_link, on=Member, reply=InviteOut, needs="full"),
    listing(
        "campaigns/<int:id>/invites/",
        invites.list_invites,
        on=Campaign,
        gm=True,
        reply=InviteOut,
        needs="write",
    ),
    create(
        "campaigns/<int:id>/invites/", invites.create_invite, on=Campaign, body=NewInvite, reply=InviteOut
    ),
    read("invites/<int:id>/", on=Invite, gm=True, reply=InviteOut, needs="full"),
    delete("invites/<int:id>/", invites.revoke_invite, on=Invite),
    post("invites/<str:code>/accept/", invites.accept_invite, body=Joining, reply=MemberOut, needs="account"),
]
