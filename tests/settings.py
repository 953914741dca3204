import os
import tempfile

os.environ["BOONKEEPER_DATA"] = os.path.join(tempfile.gettempdir(), "boonkeeper-test-data")
os.environ["BOONKEEPER_SECRET_KEY"] = "only-for-tests"

from boonkeeper.settings import *  # noqa: F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
