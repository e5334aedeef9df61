"""Records as they are written today."""

import json

_DEFAULTS_OF_FORMAT_2 = {"finish": "at-once", "own_only": "never", "out_on_double": "yes"}


def upgraded(text):
    """An older record as version 2, with the rules that it left out."""
    record = json.loads(text)
    return record | {"version": 2, "rules": _DEFAULTS_OF_FORMAT_2 | record["rules"]}
