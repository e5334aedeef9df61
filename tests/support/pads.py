"""What the page adds to a pad's command."""

from contextlib import suppress


def as_seen(view, path, body):
    """The command as a phone sends it whose `view` is up to date: it names what it replaces."""
    seen = {"winners": view["winners"]}
    with suppress(LookupError, TypeError):  # A test may name a place that does not exist.
        seen["replaces"] = _replaced(view, path, body)
    return seen | body


def _replaced(view, path, body):
    if path == "scores":
        return _value(view["entries"][body["round"]][body["seat"]])
    if path == "undo":
        return _value(view["corrections"][body["correction"]]["after"])
    if path == "name":
        return dict(enumerate(view["names"])).get(body["seat"], "")
    return {"end": view["totals"], "missed": view["missed"]}[path]


def _value(entry):
    return entry and ("absent" if entry.get("absent") else entry["score"])
