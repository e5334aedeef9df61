from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.server.serving import END, watcher
from tests.support.client import Player, play_until, refusal


def names(player):
    return [seat["name"] for seat in player.view()["seats"]]


def test_of_many_who_want_the_last_seat_one_gets_it(server):
    ana = Player.host(server, seats=2)
    with ThreadPoolExecutor(8) as threads:
        answers = list(threads.map(lambda n: watcher(ana).post("join", name=f"Guest {n}"), range(8)))
    (winner,) = [n for n, answer in enumerate(answers) if answer.status_code == 200]
    assert [refusal(answer) for answer in answers if answer.is_error] == [(409, "table_full")] * 7
    assert names(ana) == ["Ana", f"Guest {winner}"]


def test_a_join_that_races_the_start_is_dealt_in_or_refused(server):
    for _ in range(5):
        ana = Player.host(server, bots=["easy"], pace="slow")
        with ThreadPoolExecutor(2) as threads:
            joining = threads.submit(watcher(ana).post, "join", name="Bia")
            ana.do("start")
        seated = 3 if joining.result().is_success else 2
        assert len(names(ana)) == len(ana.view()["round"]["hand_sizes"]) == seated


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("  Vovó \t Lu\n", "Vovó Lu"),
        ("Jose\u0301", "José"),
        ("<b>&amp;'; --", "<b>&amp;'; --"),
        ("李小龙", "李小龙"),
        ("\u202eعلي", "علي"),
        ("👨\u200d👩\u200d👧", "👨\u200d👩\u200d👧"),
    ],
)
def test_names_are_text_in_any_script(server, typed, shown):
    assert names(Player.host(server, typed)) == [shown]


def test_two_players_cannot_share_a_name(server):
    ana = Player.host(server, "Tito", bots=["easy"])
    assert names(ana) == ["Tito", "Lola"]
    assert refusal(watcher(ana).post("join", name=" TITO")) == (409, "name_taken")
    assert refusal(ana.post("name", name="lola")) == (409, "name_taken")


def test_the_host_orders_seats_adds_bots_and_removes_people(server):
    ana = Player.host(server, seats=5, pace="slow")
    bia, caio = ana.joined_by("Bia"), ana.joined_by("Caio")
    ana.do("bots", level="hard")
    ana.do("remove", seat_id=2)
    assert refusal(caio.get()) == (401, "wrong_token")
    assert refusal(ana.post("order", seat_ids=[3, 2, 1, 0])) == (409, "seats_changed")
    ana.do("order", seat_ids=[3, 1, 0])
    ana.do("settings", preset="club", rules={"set": 9})
    ana.do("start", fill="easy")
    view = bia.view()
    assert [seat["bot"] for seat in view["seats"]] == ["hard", None, None, "easy", "easy"]
    assert (view["seat"], view["host"], view["rules"]["set"], view["rules"]["doubles"]) == (1, 2, 9, "cover")


HOSTS_COMMANDS = {
    "bots": {},
    "remove": {"seat_id": 0},
    "order": {"seat_ids": [1, 0]},
    "settings": {"pace": "fast"},
    "start": {},
    "end": {},
}


def test_only_the_host_has_the_hosts_powers(server):
    ana = Player.host(server)
    bia = ana.joined_by("Bia")
    for path, body in HOSTS_COMMANDS.items():
        assert refusal(bia.post(path, **body)) == (403, "host_only")
        assert refusal(watcher(ana).post(path, **body)) == (401, "wrong_token")
    assert ana.view()["version"] == 1


def test_a_host_who_leaves_hands_the_table_on(server):
    ana = Player.host(server, bots=["easy"])
    bia = ana.joined_by("Bia")
    ana.do("remove", seat_id=0)
    assert bia.view()["host"] == bia.view()["seat"] == 1
    assert refusal(bia.post("remove", seat_id=2)) == (409, "last_person")


def test_each_stage_refuses_the_commands_of_the_others(server):
    ana = Player.host(server, pace="slow")
    assert refusal(ana.post("start")) == (409, "too_few_players")
    for answer in (
        ana.act(END),
        ana.post("deal", round=0),
        ana.post("end"),
        ana.post("draft"),
        ana.post("hint"),
    ):
        assert refusal(answer) == (409, "not_started")
    ana.do("bots")
    ana.do("start")
    for path, body in {"join": {"name": "Bia"}, "bots": {}, "start": {}, "settings": {"seats": 4}}.items():
        assert refusal(ana.post(path, **body)) == (409, "already_started")
    assert refusal(ana.post("rematch")) == (409, "not_finished")


def test_a_table_has_no_more_seats_than_its_set_can_deal_to(server):
    ana = Player.host(server, rules={"hand": 30}, bots=["easy", "easy"])
    assert refusal(ana.post("bots")) == (409, "table_full")
    assert refusal(ana.post("settings", seats=4)) == (422, "deal_too_large")


def test_a_rematch_keeps_everyones_seat_and_is_made_once(server):
    ana = Player.host(server, bots=["easy"], rules={"rounds": 1, "hand": 3}, pace="instant")
    bia = ana.joined_by("Bia")
    ana.do("start")
    play_until([ana, bia], lambda view: view["finished"])
    with ThreadPoolExecutor(2) as threads:
        (code,) = set(threads.map(lambda player: player.do("rematch")["code"], [ana, bia]))
    assert ana.view()["rematch"] == code != ana.code
    again = Player(server, code, bia.token).view()
    assert (again["seat"], again["round"], again["rules"]) == (2, None, ana.view()["rules"])
