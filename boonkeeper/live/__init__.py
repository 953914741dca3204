"""Telling open pages and companion tools that a campaign has news."""
