"""Records and views as they are written today."""

import json

_DEFAULTS_OF_FORMAT_2 = {"finish": "at-once", "own_only": "never", "out_on_double": "yes"}


def upgraded(text):
    """An older record as version 2, with the rules that it left out."""
    record = json.loads(text)
    return record | {"version": 2, "rules": _DEFAULTS_OF_FORMAT_2 | record["rules"]}


def upgraded_view(view):
    """An older view of a table, with `gone_out` in place of `went_out`, and without `claiming`."""
    view = {key: value for key, value in view.items() if key != "claiming"}
    if view.get("last_round"):
        end = dict(view["last_round"])
        first = end.pop("went_out")
        view["last_round"] = {"gone_out": [] if first is None else [first], **end}
    return view
