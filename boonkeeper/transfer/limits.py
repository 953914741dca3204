"""How much a file may hold. docs/limits.md states each of these."""

# Room for the largest wiki, imported twice with every picture changed. Base64 makes a picture a third larger.
LARGEST_CAMPAIGN = 4 * 2**30
LARGEST_HERO = 8 * 2**20
MOST_HERO_ROWS = 2_000
# Rows and history entries together.
MOST_RECORDS = 2_000_000
# In characters. One record is in memory at a time.
LONGEST_RECORD = 10_000_000
# Of rows that each point to the next.
LONGEST_CHAIN = 500
# A long import holds one of the server's threads, and the tables need the rest.
LONG_IMPORT = 4 * 2**20
MOST_LONG_IMPORTS = 2
