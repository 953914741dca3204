"""The wiki as a zip of Markdown files that Obsidian opens."""
