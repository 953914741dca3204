import os

# Lets a GM send webhooks to this machine and its networks. Only for a server whose GMs are all trusted.
WEBHOOKS_ALLOW_PRIVATE = os.environ.get("BOONKEEPER_WEBHOOKS_ALLOW_PRIVATE", "").strip().lower() in (
    "1",
    "true",
    "yes",
    "on",
)
