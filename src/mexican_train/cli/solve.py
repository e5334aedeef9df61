"""`mexican-train solve`."""


def command() -> None:
    raise NotImplementedError
