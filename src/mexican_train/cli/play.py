"""`mexican-train play`."""


def command() -> None:
    raise NotImplementedError
