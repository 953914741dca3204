import getpass
import os
import tempfile

# The tests never see the settings, or the data, of a real table on this machine.
for name in [name for name in os.environ if name.startswith("BOONKEEPER_")]:
    if not name.startswith("BOONKEEPER_TEST_"):
        del os.environ[name]
os.environ["DATABASE_URL"] = os.environ.get("BOONKEEPER_TEST_POSTGRES", "")
os.environ["BOONKEEPER_DATA"] = os.path.join(tempfile.gettempdir(), f"boonkeeper-tests-{getpass.getuser()}")
os.environ["BOONKEEPER_SECRET_KEY"] = "only-for-tests"
os.makedirs(os.environ["BOONKEEPER_DATA"], exist_ok=True)

from boonkeeper.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
