"""Making a roll: its draft, its plan, the dice, what follows them, and its settling."""
