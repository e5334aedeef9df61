"""The main browser tests again, in the pocket edition: some that need only one device.

A test's table is made on a server, exported there, and imported in the page.
"""

import pytest
import segno

from tests.browser import (
    test_club,
    test_coach,
    test_hand,
    test_real_tiles,
    test_rules,
    test_season,
    test_truth,
)
from tests.browser.playing import action, take_a_step
from tests.support.client import Player, bearer
from tests.support.pocket import until_ready
from tests.support.process import wait_for

SIT_DOWN = """async ([file, seat]) => {
  const load = (name) => import(new URL(`lib/${name}.js`, document.scripts[0].src));
  const [{ api }, { go }] = await Promise.all([load("api"), load("router")]);
  const [{ code, tokens }] = (await api("/import", { body: new Blob([file]) })).games;
  go(`/t/${code}#token=${tokens[seat]}`);
}"""

AGAIN = (
    test_club.test_an_organiser_types_in_the_slips_and_the_night_joins_its_season,
    test_hand.test_the_rack_keeps_its_order_flips_and_groups_across_a_reload,
    test_coach.test_arrange_sorts_the_rack_and_a_hint_gives_a_reason,
    test_coach.test_a_saved_record_is_reviewed_with_its_poor_opening_named,
    test_truth.test_a_move_is_warned_of_the_marker_and_of_a_double_that_nothing_can_follow,
    test_real_tiles.test_a_flag_can_be_moved_and_a_skipped_score_is_pointed_out,
    test_real_tiles.test_the_helper_follows_every_change_to_the_hand,
    test_rules.test_every_answer_is_plain_and_has_an_example,
    test_season.test_history_is_pasted_uploaded_and_typed_in,
)
globals().update({test.__name__: test for test in AGAIN})


@pytest.fixture
def device(device, static_host):
    def open_page(where="/", *kind, **options):
        if isinstance(where, str):
            return until_ready(device(static_host.address(where, secure=False), *kind, **options))
        server, view = where.server, where.view()
        wanted = {"games": [{"code": where.code}]}
        file = server.http.post("/api/export", json=wanted, headers=bearer(server.owner)).raise_for_status()
        page = open_page("/", *kind, **options)
        page.evaluate(SIT_DOWN, [file.text, sum(not seat["bot"] for seat in view["seats"][: view["seat"]])])
        page.wait_for_selector("[data-version], .winner-card")
        return page

    return open_page


def test_a_match_against_bots_is_played_to_its_result(device, server):
    rules = {"set": 6, "rounds": 1}
    page = device(Player.host(server, bots=["medium", "easy"], rules=rules, pace="instant", start=True))
    wait_for(lambda: not take_a_step(page) and page.locator(".winner-card").count(), 180)
    assert page.locator(".sheet tbody th").count() == 1


def test_shared_rules_have_a_qr_code_under_a_host_name(device):
    page = device("/rules")
    action(page, "share-rules").click()
    page.wait_for_selector('.qr path[d^="M0 0h1"]')
    rows = segno.make_qr(page.locator(".qr").get_attribute("data-url").encode(), error="m").matrix
    assert page.locator(".qr path").get_attribute("d").count("M") == sum(map(sum, rows))
