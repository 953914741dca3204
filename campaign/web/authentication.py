from django.utils import timezone
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request

from accounts.keys import digest
from accounts.models import User
from campaign.models import Token


class BearerToken(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[User, Token] | None:
        scheme, _, key = request.META.get("HTTP_AUTHORIZATION", "").partition(" ")
        if scheme.lower() != "bearer":
            return None
        for token in Token.objects.select_related("user").filter(digest=digest(key.strip())):
            if token.expires_at is None or token.expires_at > timezone.now():
                return token.user, token
        raise AuthenticationFailed("That token is unknown, revoked or expired.")

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"
