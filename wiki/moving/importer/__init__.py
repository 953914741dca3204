"""From what a reader gives to the campaign's pages: `planning` works it out, and `storing` makes it so."""
