from boonkeeper.settings.accounts import *  # noqa: F403
from boonkeeper.settings.api import *  # noqa: F403
from boonkeeper.settings.base import *  # noqa: F403
from boonkeeper.settings.caches import *  # noqa: F403
from boonkeeper.settings.webhooks import *  # noqa: F403
