import gc
import os
import sys
import tempfile

# The tests never see the settings, or the data, of a real table on this machine.
for name in [name for name in os.environ if name.startswith("BOONKEEPER_")]:
    if not name.startswith(("BOONKEEPER_TEST_", "BOONKEEPER_FUZZ_")):
        del os.environ[name]
os.environ["DATABASE_URL"] = os.environ.get("BOONKEEPER_TEST_POSTGRES", "")
# A folder for this process alone, so that runs side by side do not meet. It goes when the process ends.
_data_folder = tempfile.TemporaryDirectory(prefix="boonkeeper-tests-")
os.environ["BOONKEEPER_DATA"] = _data_folder.name
os.environ["BOONKEEPER_SECRET_KEY"] = "only-for-tests"

# Containers often turn the bytecode cache off. Each run and each test server would then compile it all.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
# At the default of 700, a twentieth of a run goes on looking for garbage.
gc.set_threshold(20_000)

from boonkeeper.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Or WhiteNoise would list every static file for each new test client.
WHITENOISE_AUTOREFRESH = True
