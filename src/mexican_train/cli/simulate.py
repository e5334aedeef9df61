"""`mexican-train simulate`."""


def command() -> None:
    raise NotImplementedError
