"""A source can say in a few characters "show that value here", and say it a million times."""

# Characters, of one value and of one import.
LONGEST_COPIED = 500
MOST_COPIED = 2_000_000


class Copying:
    """Past the allowance, a reader links to what it would have copied."""

    def __init__(self) -> None:
        self._left = MOST_COPIED

    def allows(self, characters: int) -> bool:
        if characters > self._left:
            return False
        self._left -= characters
        return True

    def of(self, value: str) -> str:
        """For a name or an address, which stays whole in its own place."""
        copy = value[:LONGEST_COPIED]
        return copy if self.allows(len(copy)) else ""
