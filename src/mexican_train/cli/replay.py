"""`mexican-train replay`."""


def command() -> None:
    raise NotImplementedError
