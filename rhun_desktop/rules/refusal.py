class Refusal(Exception):
    """The rules say no, and nothing has changed. `liftable` is true if "Allow anyway" would get past it."""

    def __init__(self, reason: str, liftable: bool = False, brief: str = "") -> None:
        super().__init__(reason)
        self.reason = reason
        self.liftable = liftable
        self.brief = brief  # a word or two, for a menu
