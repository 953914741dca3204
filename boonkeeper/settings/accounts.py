import os
from datetime import timedelta

AUTH_USER_MODEL = "accounts.User"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.Argon2PasswordHasher"]
AUTH_PASSWORD_VALIDATORS = [{"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"}]
LOGIN_URL = "sign_in"
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]

# Whether someone without an invite may make an account.
SIGNUP = os.environ.get("BOONKEEPER_SIGNUP", "").strip().lower() in ("1", "true", "yes", "on", "open")

# By username and address together, since behind a tunnel a whole table has one address.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 8
AXES_COOLOFF_TIME = timedelta(minutes=10)
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_LOCKOUT_CALLABLE = "accounts.views.entering.locked_out"
# That log keeps the path of each sign-in, and a personal link's path is a secret.
AXES_DISABLE_ACCESS_LOG = True
AXES_VERBOSE = False
