"""A full hall behind one address, on the real store."""

from contextlib import ExitStack

from websockets.sync.client import connect

from tests.support.client import bearer

HALL = {"x-forwarded-for": "203.0.113.9"}


def test_200_people_fit_the_limits_and_are_one_game_in_the_owners_list(start_server):
    server = start_server(limits={"new_games_per_hour": 5, "connections_per_game": 1})
    names = [f"{number:03} {'Ç' * 20}" for number in range(200)]
    made = server.http.post("/api/nights", json={"names": names}, headers=HALL).raise_for_status().json()
    path, organiser = f"/api/nights/{made['code']}", HALL | bearer(made["token"])
    for seen, drawn in ((None, "a"), ("a", "b")):
        body = {"id": drawn, "sitting": seen}
        server.http.post(f"{path}/sittings", json=body, headers=organiser).raise_for_status()
    with ExitStack() as stack:
        for _ in range(5):
            address = f"{server.url.replace('http', 'ws')}{path}/live"
            socket = stack.enter_context(connect(address, additional_headers=HALL, proxy=None))
            socket.send("{}")
            assert '"number":50' in socket.recv()
    listed = server.http.get("/api/owner/games", headers=bearer(server.owner)).json()
    assert (listed["count"], [game["kind"] for game in listed["games"]]) == (1, ["night"])
