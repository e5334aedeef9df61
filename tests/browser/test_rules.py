"""Choosing, keeping, sharing and printing house rules."""

import io
import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from mexican_train import Rules
from mexican_train.game.rules import CHOICES, OPTIONS
from mexican_train.words import Words, languages

ENGLISH = Words("en")
# Each rule's longest text, with 32 rounds.
WORDIEST = "/rules?name=" + "W" * 24 + "&e=fedcba98765432100123456789abcdef&m=b20020421111"


def action(page, name):
    return page.locator(f'[data-action="{name}"]')


def answer(page, option, value):
    page.get_by_label(ENGLISH(f"rule.{option}.{value}"), exact=True).check()


def rules_of_table_made(page, server):
    page.get_by_label("Your name").fill("Ana")
    action(page, "submit").click()
    page.wait_for_url("**/t/*")
    return server.http.get(f"/api/tables/{page.url[-6:]}").json()["rules"]


def test_every_answer_is_plain_and_has_an_example(device):
    page = device("/new")
    for option in ("draw", "finish"):
        expect(page.get_by_role("group", name=ENGLISH(f"rule.{option}"))).to_be_visible()
    page.get_by_text("More house rules").click()
    internal = {word for word in (*OPTIONS, *map(str, sum(CHOICES.values(), ()))) if re.search("[-_]", word)}
    for option, values in CHOICES.items():
        example, shown = page.locator(f'.question:has([name="{option}"]) .example'), set()
        for value in values:
            answer(page, option, value)
            expect(example).to_contain_text(ENGLISH(f"example.{option}.{value}").split("[")[0])
            shown.add(example.inner_html())
            assert not internal & set(re.findall(r"[\w-]+", page.inner_text("main")))
        assert len(shown) == len(values)


def test_a_named_mix_is_kept_and_its_link_makes_the_same_table_elsewhere(device, server):
    page = device("/new")
    page.get_by_label(ENGLISH("preset.traditional.text")).check()
    answer(page, "draw", "until")
    page.get_by_text("More house rules").click()
    answer(page, "set", 9)
    answer(page, "engines", "own")
    for number in (9, 6, 6):
        page.locator(".engine-keys").get_by_role("button", name=str(number), exact=True).click()
    action(page, "keep-rules").click()
    page.get_by_label("A name for these rules").fill(" <b>Vovó & Cia</b> ")
    with page.expect_response("**/api/device/mixes"):
        page.keyboard.press("Enter")
    page.evaluate("localStorage.clear()")  # As Safari does after a week.
    page.reload()
    page.get_by_label("<b>Vovó & Cia</b>").check()
    action(page, "share-rules").click()
    link = urlsplit(page.locator("dialog input[readonly]").input_value())

    other = device(f"{link.path}?{link.query}.")
    expect(other.locator(".rules-title h2")).to_have_text("<b>Vovó & Cia</b>")
    expect(other.locator(".how-start")).to_contain_text("9‑9, 6‑6, and 6‑6")
    other.get_by_role("link", name="Play with these rules").click()
    wanted = Rules.preset("traditional", draw="until", set=9, engines="9,6,6")
    assert rules_of_table_made(other, server) == wanted.for_players(2).in_full()


def test_a_link_keeps_its_meaning_in_later_releases(device, server):
    page = device("/new?h=4&r=2&e=645&m=b31121311111")
    typed = "set=6 hand=4 rounds=2 engines=6,4,5 engine=set-aside opening=starter draw=until choice=free"
    typed += " doubles=plain double_blank=25 ties=zero-rounds finish=lap own_only=first-turn out_on_double=no"
    wanted = Rules().changed(dict(change.split("=") for change in typed.split()))
    assert rules_of_table_made(page, server) == wanted.in_full()


def test_a_damaged_link_says_so(device):
    page = device()
    for query in ("m=b3112", "name=Silva", "m=b91121311111", "e=c&m=b30000000000", "h=x&m=b00000000000"):
        page.goto(f"{page.url.split('/rules')[0].rstrip('/')}/rules?{query}")
        expect(page.get_by_role("alert")).to_contain_text("damaged")
    page.goto(page.url.replace("/rules?", "/pad?"))
    expect(page.get_by_role("alert")).to_contain_text("damaged")


@pytest.mark.parametrize("preset", ["classic", "traditional"])
def test_the_rules_of_a_table_that_draws_say_so_for_a_double_too(device, preset):
    page = device("/rules")
    page.get_by_label(ENGLISH(f"preset.{preset}.text")).check()
    expect(page.locator(".how-turn")).to_contain_text("you draw one tile")
    expect(page.locator(".how-doubles")).to_contain_text("cannot cover it draws one tile")


@pytest.mark.parametrize("language", languages())
def test_the_wordiest_rules_print_on_one_page(device, language):
    page = device(WORDIEST, locale=language)
    expect(page.locator(".how-doubles")).to_contain_text(Words(language)("how.cover.until"))
    for paper in ("A4", "Letter"):
        (printed,) = PdfReader(io.BytesIO(page.pdf(format=paper))).pages
        assert Words(language)("how.score") in printed.extract_text()
