class Refusal(Exception):
    """The rules do not allow this. `code` is for programs and `detail` is a sentence for the table."""

    def __init__(self, code: str, detail: str) -> None:
        super().__init__(detail)
        self.code = code
        self.detail = detail
