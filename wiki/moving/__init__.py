"""Moving a wiki in from other programs, and out as plain files."""
