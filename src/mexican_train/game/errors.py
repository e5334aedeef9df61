"""The two ways to be refused: "cannot read that" and "not allowed"."""

from typing import Any


class MexicanTrainError(ValueError):
    """A refusal, with a stable `code` and its `details` so that screens can translate it."""

    def __init__(self, code: str, message: str, /, **details: Any) -> None:
        super().__init__(message)
        self.code = code
        # Details may repeat a user's text, and half of a surrogate pair cannot be sent as UTF-8.
        self.details: dict[str, Any] = {
            name: value.encode(errors="replace").decode() if isinstance(value, str) else value
            for name, value in details.items()
        }

    def __reduce__(self) -> tuple[Any, ...]:
        # Errors cross process boundaries in simulations.
        return type(self), (self.code, str(self)), self.__dict__


class InputError(MexicanTrainError):
    """A tile, rule, action or record that cannot be read, or describes something impossible."""


class IllegalAction(MexicanTrainError):
    """A well-formed action that the rules do not allow now."""


def quoted(value: object, most: int = 40) -> str:
    """Show a user's value in a message: escaped, and never at great length."""
    text = repr(value)
    return text if len(text) <= most else text[: most - 1] + "…"
