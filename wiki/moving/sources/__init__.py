"""A reader for each format. A reader gives plain values and touches no database."""
