import os

from django.core.exceptions import ImproperlyConfigured

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["campaign.web.authentication.BearerToken"],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_THROTTLE_CLASSES": ["campaign.web.authentication.RateLimit"],
    "DEFAULT_PARSER_CLASSES": ["rest_framework.parsers.JSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "campaign.web.problems.api_exception_handler",
    "UNAUTHENTICATED_USER": None,
}

USUAL_RATE_LIMIT = 1200
_rate_limit = os.environ.get("BOONKEEPER_RATE_LIMIT", "").strip() or str(USUAL_RATE_LIMIT)
if not _rate_limit.isdecimal():
    raise ImproperlyConfigured(
        "BOONKEEPER_RATE_LIMIT must be a number of requests a minute, or 0 for no limit."
    )
RATE_LIMIT = int(_rate_limit)

# Any page may call the API, because the API reads no cookie: a caller has only the token that it was given.
CORS_URLS_REGEX = r"^/api/"
CORS_ALLOW_ALL_ORIGINS = True
CORS_ALLOW_CREDENTIALS = False
CORS_ALLOW_PRIVATE_NETWORK = True
CORS_ALLOW_METHODS = ["GET", "POST", "PATCH", "DELETE"]
CORS_ALLOW_HEADERS = [
    "accept",
    "authorization",
    "cache-control",
    "content-type",
    "idempotency-key",
    "last-event-id",
]
CORS_EXPOSE_HEADERS = ["content-disposition", "retry-after"]

# `api_docs.document` builds and checks the schema, with settings of its own.
SPECTACULAR_SETTINGS = {"ENABLE_DJANGO_DEPLOY_CHECK": False}
