"""What Django answers when no view did: a page for a person, and JSON for a tool or a form."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render

from campaign.errors import NotFound


def failure(request: HttpRequest, status: int, code: str, detail: str) -> HttpResponse:
    body = {"code": code, "detail": detail}
    if request.path_info.startswith(("/api/", "/do/")) or request.headers.get("HX-Request"):
        return JsonResponse(body, status=status)
    # Without the request, so that the page needs no session and no database.
    return render(None, "refusal.html", {"status": status, **body}, status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return failure(request, 400, "invalid", "That request could not be read.")


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return failure(request, 403, "forbidden", "You do not have the right to do that.")


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return failure(request, 404, NotFound.code, NotFound().detail)


def server_error(request: HttpRequest) -> HttpResponse:
    return failure(request, 500, "server_error", "The server ran into a fault. Its log has the details.")


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    detail = "This page is out of date, or cookies are blocked. Reload it and try again."
    return failure(request, 403, "csrf_failed", detail)
