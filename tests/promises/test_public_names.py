"""What the release's docs promise to programs is still there. The bundled client's routes may change."""

from tests.promises.release import RELEASE
from tests.promises.surface import surface

PAGES = ("/", "/t/123456", "/pad", "/helper")
VIEW = """
    version finished seat hand legal turn rules sheet totals ranks winners
    seats seats.id seats.name seats.bot seats.stand_in seats.present
    round round.index round.engine round.hand_sizes round.yard round.history
    round.trains round.trains.tiles round.trains.ends round.trains.marked
    last_round last_round.scores last_round.leftovers
"""
ROUTES = {
    "GET /healthz": "",
    "POST /api/tables": "name bots preset rules pace start seats coach code token",
    "POST /api/tables/{code}/join": "name code token",
    "GET /api/tables/{code}": VIEW,
    "POST /api/tables/{code}/actions": "id version actions actions.do actions.tile actions.train actions.on",
    "GET /api/tables/{code}/record": "",
}
"""The public routes, each with the fields that its documentation names."""


def is_promised(line):
    route, _, detail = line.partition(": ")
    if not route.startswith(("GET ", "POST ", "DELETE ")):
        return True
    return route in ROUTES and (not detail or detail.split()[-1] in ROUTES[route].split())


def test_every_promised_name_argument_flag_and_route_is_still_there(server):
    released, today = (RELEASE / "public.txt").read_text(encoding="utf-8").splitlines(), set(surface(server))
    promised = [*filter(is_promised, released)]
    assert ROUTES.keys() <= set(promised)
    assert [line for line in promised if line not in today] == []
    for path in PAGES:
        assert server.http.get(path).raise_for_status().headers["content-type"].startswith("text/html")
