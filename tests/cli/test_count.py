import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.photos import photograph


@pytest.fixture
def photos(run):
    Path("hand.jpg").write_bytes(photograph())
    Path("blank.jpg").write_bytes(photograph([(0, 0)]))
    Path("notes.jpg").write_text("12-5 5-3")


def test_json_is_one_line_a_photograph_in_order_and_a_failure_stops_none(run, photos):
    outcome = run("count", "--json", "notes.jpg", "hand.jpg", "gone.jpg", "blank.jpg")
    notes, hand, gone, blank = map(json.loads, outcome.out.splitlines())
    assert (sorted(hand["tiles"]), hand["total"]) == (["12-5", "3-1", "7-0", "9-9"], 46)
    assert blank == {"tiles": ["0-0"], "total": 0, "doubtful": ["0-0"]}
    assert notes == {
        "error": "that file is not a JPEG, PNG, WebP, HEIC or AVIF picture",
        "code": "photo_not_a_picture",
    }
    assert "No such file" in gone["error"]
    assert outcome.status == 2
    assert [line.split(": ")[1] for line in outcome.err.splitlines()] == ["notes.jpg", "gone.jpg"]


def test_people_are_told_the_total_and_what_to_check(run, photos):
    outcome = run("count", "-", "blank.jpg", typed=photograph([(5, 12)]))
    assert (outcome.status, outcome.err) == (0, "")
    assert outcome.prose == (
        "-: 17 pips on 1 tile 12-5 blank.jpg: 0 pips on 1 tile 0-0 Doubtful, so please check: 0-0"
    )


def test_the_set_bounds_the_numbers(run, photos):
    found = json.loads(run("count", "--json", "--set", 9, "hand.jpg").out)
    (forced,) = set(found["tiles"]) - {"3-1", "7-0", "9-9"}
    assert int(forced.split("-")[0]) <= 9
    assert forced in found["doubtful"]


@pytest.mark.parametrize("named", ["0", "40", "many"])
def test_a_set_that_does_not_exist_is_refused_before_any_photograph(run, named):
    outcome = run("count", "--json", "--set", named, "gone.jpg")
    assert (outcome.status, outcome.out) == (2, "")
    assert named in outcome.err


def test_counting_stores_nothing_and_calls_nobody(tmp_path):
    watched = """
import os, sys
from mexican_train.cli import main

def watch(event, details):
    loading = event == "import" and details[0] == "onnxruntime"
    if (loading and os.getenv("ORT_DISABLE_TELEMETRY") != "1") or event.startswith("socket."):
        os._exit(3)

sys.addaudithook(watch)
main(["count", "-"])
"""
    homes = dict.fromkeys(("HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME", "TMPDIR"), str(tmp_path))
    variables = os.environ | homes | {"ORT_DISABLE_TELEMETRY": "0"}
    subprocess.run([sys.executable, "-c", watched], input=photograph(), env=variables, check=True)
    assert list(tmp_path.iterdir()) == []
