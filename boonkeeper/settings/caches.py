_IN_MEMORY = "django.core.cache.backends.locmem.LocMemCache"

CACHES = {
    "default": {"BACKEND": _IN_MEMORY},
    # Apart, so that reading Luck cannot push out the counts of wrong passwords.
    "luck": {"BACKEND": _IN_MEMORY, "LOCATION": "luck", "TIMEOUT": None},
}
