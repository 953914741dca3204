from pathlib import Path
from urllib.parse import urlsplit

from boonkeeper.server import environment

PACKAGE = Path(__file__).resolve().parents[1]
# A wheel keeps templates/ and static/ inside the package. A checkout has them beside it.
ROOT = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent
DATA_DIR = environment.data_folder()
SECRET_FILE = DATA_DIR / "secret.key"
DAILY_BACKUPS = environment.daily_backups()

SECRET_KEY = environment.secret(SECRET_FILE)
DEBUG = False
# A laptop on a home network has names that we cannot know, and no link is ever mailed.
ALLOWED_HOSTS = ["*"]
# The address of a tunnel or proxy in front, and this machine's address on the local network.
PUBLIC_URL = environment.address("BOONKEEPER_PUBLIC_URL", "The public URL")
LAN_URL = environment.address("BOONKEEPER_LAN_URL", "BOONKEEPER_LAN_URL")
ROOT_URLCONF = "boonkeeper.urls"

# Each app's `apps.py` fixes its label, which names its tables and migrations in every stored database.
INSTALLED_APPS = [
    "boonkeeper",
    "boonkeeper.dates",
    "boonkeeper.posts",
    "boonkeeper.screens.dashboard",
    "boonkeeper.transfer",
    "boonkeeper.webhooks",
    "world",
    "frameworks",
    "scenes",
    "heroes",
    "wiki",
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
    "boonkeeper.server.middleware.PublicAddress",
    "django.middleware.security.SecurityMiddleware",
    "boonkeeper.server.middleware.Compression",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "corsheaders.middleware.CorsMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "boonkeeper.server.middleware.Outages",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "accounts.middleware.RenewSignIn",
    "django_htmx.middleware.HtmxMiddleware",
    "axes.middleware.AxesMiddleware",
]

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ROOT / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": ["django.template.context_processors.request"],
            "builtins": ["boonkeeper.screens.navigation", "boonkeeper.screens.limits"],
        },
    }
]

WIKI_SURROUNDINGS = "boonkeeper.surroundings.Game"

FILE_UPLOAD_HANDLERS = [
    "django.core.files.uploadhandler.MemoryFileUploadHandler",
    "campaign.web.spooling.SpoolingHandler",
]
# A wiki may be sent as a folder. The import's own limit is lower, and its refusal names the cause.
DATA_UPLOAD_MAX_NUMBER_FILES = 60_000

DATABASES = {"default": environment.database(DATA_DIR)}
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

_public = urlsplit(PUBLIC_URL)
FORCE_SCRIPT_NAME = _public.path or None
SESSION_COOKIE_PATH = CSRF_COOKIE_PATH = f"{_public.path}/"
CSRF_TRUSTED_ORIGINS = [f"{_public.scheme}://{_public.netloc}"] if PUBLIC_URL else []
CSRF_FAILURE_VIEW = "campaign.web.failures.csrf_failure"
if _public.scheme == "https":
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_HSTS_SECONDS = 180 * 24 * 60 * 60
    SILENCED_SYSTEM_CHECKS = [
        # `PublicAddress` redirects to HTTPS. Django's setting would also turn away the GM's own laptop.
        "security.W008",
        # HSTS for subdomains, and preloading: the domain may have other uses, so its owner decides.
        "security.W005",
        "security.W021",
    ]

STATIC_URL = f"{_public.path}/static/"
# In a wheel they are the `boonkeeper` app's own, and are found that way.
STATICFILES_DIRS = [] if ROOT == PACKAGE else [ROOT / "static"]
WHITENOISE_USE_FINDERS = True

TIME_ZONE = "UTC"
USE_I18N = False

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"discreet": {"()": "boonkeeper.server.logs.Discreet"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "discreet"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        # A refusal is part of play, and no news to the operator.
        "django.request": {"level": "ERROR"},
        # It would log a mistyped username, which is often a password.
        "axes": {"level": "ERROR"},
    },
}
