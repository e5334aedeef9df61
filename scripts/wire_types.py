"""Writes the browser client's types from the server's models. With --check, fails if they are stale."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from mexican_train.rooms.live import Hello, LiveMessage
from mexican_train.server.app import with_routes

ROOT = Path(__file__).resolve().parent.parent
TARGET = ROOT / "src/mexican_train/web/lib/wire.d.ts"
HEADING = "// Made by `python scripts/wire_types.py` from the server's models. Do not edit.\n"
_REFERENCE = "#/components/schemas/{model}"


def schemas() -> dict[str, Any]:
    """Of every request and answer, and of the live socket's messages, which OpenAPI cannot describe."""
    message = TypeAdapter(LiveMessage).json_schema(ref_template=_REFERENCE, mode="serialization")
    found = {**message.pop("$defs"), "LiveMessage": message, "Hello": Hello.model_json_schema()}
    return dict(sorted((found | with_routes().openapi()["components"]["schemas"]).items()))


def bare(schema: Any, is_fields: bool = False) -> Any:
    """Without each field's title, of which the generator would make a type, or a list's bounds."""
    if isinstance(schema, list):
        return [bare(item) for item in schema]
    if not isinstance(schema, dict):
        return schema
    unwanted = () if is_fields else ("title", "minItems", "maxItems", "propertyNames")
    return {
        key: bare(value, key == "properties" and not is_fields)
        for key, value in schema.items()
        if key not in unwanted
    }


def typescript() -> str:
    tool = shutil.which("json2ts", path=ROOT / "node_modules/.bin") or shutil.which("json2ts")
    if tool is None:
        sys.exit("json2ts is missing: run `npm ci` first.")
    named = {name: {**bare(schema), "title": name} for name, schema in schemas().items()}
    whole = {
        "title": "All",
        "anyOf": [{"$ref": _REFERENCE.format(model=name)} for name in named],
        "components": {"schemas": named},
    }
    command = [tool, "--no-additionalProperties", "--bannerComment="]
    made = subprocess.run(
        command, input=json.dumps(whole), stdout=subprocess.PIPE, encoding="utf-8", check=True
    )
    # In the order of their names, so that two people's changes seldom touch the same lines.
    types = re.findall(r"(?ms)^(?:/\*\*$.*?^ \*/\n)?export .*?(?=^/\*\*$|^export |\Z)", made.stdout)
    by_name = {re.findall(r"(?m)^export \w+ (\w+)", text)[0]: text for text in types}
    body = "".join(text for name, text in sorted(by_name.items()) if name != "All")
    return f"{HEADING}declare namespace Wire {{\n{body}}}\n"


if __name__ == "__main__":
    fresh = typescript()
    if sys.argv[1:] != ["--check"]:
        TARGET.write_text(fresh, encoding="utf-8", newline="\n")
    elif TARGET.read_text(encoding="utf-8") != fresh:
        sys.exit(f"{TARGET.name} is stale: run `python scripts/wire_types.py`.")
