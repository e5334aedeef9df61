"""`mexican-train serve`."""


def command() -> None:
    raise NotImplementedError
