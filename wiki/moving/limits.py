"""How much one import of a wiki holds."""

MB = 2**20

# All the files that are sent, together.
LARGEST_UPLOAD = 1024 * MB
# What a zip's files come to, without clutter such as `.git`.
MOST_UNPACKED = 1024 * MB
MOST_FILES = 50_000
# The Markdown or JSON that pages are read from, which is held in memory.
MOST_TEXT = 50 * MB
MOST_PAGES = 5_000
MOST_PICTURES = 5_000
# A file that is larger is skipped.
LARGEST_PICTURE = 30 * MB
# Imports and previews that one server works on.
MOST_AT_ONCE = 2
# In Markdown, to pages and pictures together.
MOST_LINKS = 300_000
# The characters that YAML's aliases may add to one page's front matter.
MOST_YAML_GROWTH = 10_000
