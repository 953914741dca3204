"""Markdown as Obsidian's users write it. Nothing here knows of a viewer or reads the database."""
