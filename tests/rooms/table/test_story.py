import json

import pytest

from mexican_train import MexicanTrainError, loads
from mexican_train.bots.story import merits_in, summed
from tests.support.rooms import Rooms, in_a_loop


@in_a_loop
async def test_a_finished_match_tells_anyone_its_story_in_figures_that_match_the_sheet():
    async with Rooms() as rooms:
        ana = await rooms.post(
            "/api/tables", name="Ana", bots=["casual", "steady"], rules={"rounds": 2}, start=True
        )
        table = f"/api/tables/{ana['code']}"
        with pytest.raises(MexicanTrainError) as early:
            await rooms.post(f"{table}/story")
        assert early.value.code == "not_finished"

        while not (view := await rooms.get(table, ana["token"]))["winners"]:
            if view["legal"]:
                move = {
                    "id": f"move-{view['version']}",
                    "version": view["version"],
                    "actions": view["legal"][:1],
                }
                await rooms.post(f"{table}/actions", ana["token"], **move)
            elif view["turn"] is None:
                await rooms.post(f"{table}/deal", ana["token"], round=len(view["sheet"]))
            await rooms.pass_time(30)
        story = await rooms.post(f"{table}/story")

        assert rooms.bots.quick.asked[-3:] == ["read_story", "weigh", "weigh"]
        match = loads(json.dumps(await rooms.get(f"{table}/record")))
        assert story["merits"] == [
            {"luck": round(luck), "play": round(play)} for luck, play in summed(map(merits_in, match.rounds))
        ]
        heavy = next(moment for moment in story["moments"] if moment["kind"] == "heavy_hand")
        assert view["sheet"][heavy["round"]][heavy["seat"]] == heavy["number"]
