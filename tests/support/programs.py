"""Finds the programs that tests start. `python -m tests.support.programs NAME` fails if one is missing."""

import os
import shutil
import sys
from pathlib import Path

# The headless shell comes first: it opens a page for half the processor time of the whole browser.
CHROMIUMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")


def find(name):
    if name == "chromium":
        return os.environ.get("BOONKEEPER_TEST_CHROMIUM") or next(
            filter(None, map(shutil.which, CHROMIUMS)), None
        )
    # Debian keeps these off an ordinary user's PATH.
    elsewhere = ["/usr/sbin", *map(str, sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True))]
    return shutil.which(name) or shutil.which(name, path=os.pathsep.join(elsewhere))


if __name__ == "__main__":
    sys.exit(find(sys.argv[1]) is None)
