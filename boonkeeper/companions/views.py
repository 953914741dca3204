"""The tokens page, and the API's schema and reference, which need no sign-in."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import get_script_prefix, reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt

from accounts.addresses import shareable_url
from boonkeeper.api_docs.served import schema_text
from boonkeeper.companions.tokens import list_tokens
from campaign.models import Member
from campaign.web.problems import json_response


@login_required
@never_cache
def tokens(request: Any) -> HttpResponse:
    seats = Member.objects.filter(user=request.user, gone=False).select_related("campaign")
    context = {
        "tokens": list_tokens(request.user).select_related("campaign").reverse(),
        "campaigns": [seat.campaign for seat in seats.order_by("-campaign_id")],
        "now": timezone.now(),
        "api_url": shareable_url(request, f"{reverse('api_unknown')}v1/"),
    }
    return render(request, "companions/tokens.html", context)


@csrf_exempt
def schema(request: HttpRequest) -> HttpResponse:
    if refusal := _unless_reading(request):
        return refusal
    as_json = (
        request.GET.get("format", "json" if "json" in request.headers.get("Accept", "") else "") == "json"
    )
    media = "application/json" if as_json else "application/vnd.oai.openapi; charset=utf-8"
    return HttpResponse(schema_text(as_json, get_script_prefix()), content_type=media)


@csrf_exempt
def docs(request: HttpRequest) -> HttpResponse:
    return _unless_reading(request) or render(request, "api_docs/docs.html")


def _unless_reading(request: HttpRequest) -> HttpResponse | None:
    if request.method in ("GET", "HEAD"):
        return None
    response = json_response({"code": "method_not_allowed", "detail": "This can only be read."}, 405)
    response["Allow"] = "GET, HEAD"
    return response
