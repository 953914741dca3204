"""How much a file may hold. docs/data.md states each of these."""

LARGEST_CAMPAIGN = 2**30
LARGEST_HERO = 8 * 2**20
MOST_HERO_ROWS = 2_000
# Rows and history entries together.
MOST_RECORDS = 2_000_000
# In characters. One record is in memory at a time.
LONGEST_RECORD = 10_000_000
DEEPEST = 32
