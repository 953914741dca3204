"""Looking after a server: its data folder, backups and chores."""
