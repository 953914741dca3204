"""How much one page holds."""

LONGEST_SUMMARY = 500
MOST_TAGS = 50
MOST_OTHER_NAMES = 50
MOST_FORMER_TITLES = 20
MOST_PROPERTIES = 100
LONGEST_VALUE = 2_000
MOST_CIRCUMSTANCES = 20
MOST_SECRETS = 200
LONGEST_SECRET = 100_000
MOST_PINS = 1_000
# Pages inside one another.
DEEPEST_FILING = 20
# Characters of tags, before and after, in one change to many pages. Its entry must fit in a campaign's file.
LONGEST_RETAGGING = 5_000_000
