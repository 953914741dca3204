from campaign.errors import BadInput


class BadFile(BadInput):
    def __init__(self, cause: str) -> None:
        super().__init__("file", f"{cause} Nothing was imported.")


class Misfit(Exception):
    """A value that no export holds. It gathers its place in the file on the way up."""

    def __init__(self, complaint: str, *place: str | int) -> None:
        super().__init__(complaint)
        self.complaint = complaint
        self.place = list(place)

    def inside(self, *place: str | int) -> "Misfit":
        self.place[:0] = place
        return self

    def in_record(self, record: str) -> BadFile:
        place = ".".join(str(part)[:40] for part in self.place)
        what = f"in {record}, “{place}”" if place else record
        return BadFile(f"The file is damaged: {what} {self.complaint}.")
