import os
from pathlib import Path

import dj_database_url
import platformdirs

ROOT = Path(__file__).resolve().parents[2]
DATA_DIR = Path(os.environ.get("BOONKEEPER_DATA") or platformdirs.user_data_dir("boonkeeper", False))

SECRET_KEY = os.environ.get("BOONKEEPER_SECRET_KEY", "")
DEBUG = False
ALLOWED_HOSTS = ["*"]
# The address of a tunnel or proxy in front, and this machine's address on the local network.
PUBLIC_URL = os.environ.get("BOONKEEPER_PUBLIC_URL", "")
LAN_URL = os.environ.get("BOONKEEPER_LAN_URL", "")
ROOT_URLCONF = "boonkeeper.urls"

INSTALLED_APPS = [
    "boonkeeper",
    "boonkeeper.dashboard",
    "boonkeeper.transfer",
    "boonkeeper.webhooks",
    "world",
    "frameworks",
    "scenes",
    "heroes",
    "campaign",
    "accounts",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "axes",
    "corsheaders",
    "django_htmx",
    "template_partials",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "corsheaders.middleware.CorsMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "axes.middleware.AxesMiddleware",
]

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ROOT / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {"context_processors": ["django.template.context_processors.request"]},
    }
]

DATABASES = {
    "default": dj_database_url.config(conn_max_age=None)
    if os.environ.get("DATABASE_URL")
    else {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": str(DATA_DIR / "boonkeeper.sqlite3"),
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:"],
        "object-src": ["'none'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}

STATIC_URL = "static/"
STATICFILES_DIRS = [ROOT / "static"]
WHITENOISE_USE_FINDERS = True

TIME_ZONE = "UTC"
USE_I18N = False
