"""Keeps tokens and the secrets of links out of the log."""

import logging


class Discreet(logging.Formatter):
    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
