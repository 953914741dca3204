"""An Obsidian vault, or any other Markdown."""
