"""What uvicorn serves, in each worker."""

import gc

from django.core.wsgi import get_wsgi_application
from django.urls import reverse

from boonkeeper.server.memory import give_back_large_blocks

give_back_large_blocks()
django = get_wsgi_application()

# It imports models, so Django comes first.
from boonkeeper.server.gateway import Gateway  # noqa: E402

application = Gateway(django)

# Load every view now and not during the first request, and spare the collector from walking them ever after.
reverse("healthz")
gc.freeze()
