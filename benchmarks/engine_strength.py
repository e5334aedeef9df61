"""The sections of `engine.py` on how well the bots play, and how long and how well the expert thinks."""

import statistics
import time

import numpy as np

from mexican_train import Match, Rules
from mexican_train.arena import simulate
from mexican_train.bots import TABLE_SECONDS, make_bot
from mexican_train.bots.chance import Chance
from mexican_train.bots.expert import ExpertBot, warm_up
from mexican_train.bots.expert.beliefs import Beliefs, Hints
from mexican_train.bots.expert.compiled.plans import new_plans
from mexican_train.bots.expert.compiled.playouts import sample_deals
from mexican_train.kernel.bits import TILE_CODES
from mexican_train.kernel.views import tile_code

HEADING = "Bot", "Against three", "Rules", "Matches", "Its points / theirs", "Matches won"


def against_three(bot, rival, preset, matches, options):
    matches = 4 * max(2, options.sized(matches / 4))
    report = simulate(
        [bot, *[rival] * 3], matches, rules=Rules.preset(preset), seed=options.seed, jobs=options.jobs
    )
    points, wins = report.bots[0].points_ratio, report.bots[0].win_share
    return (
        f"`{bot}`",
        f"`{rival}`",
        f"`{preset}`",
        f"{matches:,}",
        "{:.3f} ({:.3f} to {:.3f})".format(points.value, *points.interval),
        "{:.1%} ({:.1%} to {:.1%})".format(wins.value, *wins.interval),
    )


def levels(options):
    yield HEADING
    ladder = [("casual", "easy", 160), ("steady", "casual", 160), ("medium", "steady", 160)]
    for bot, rival, matches in [("easy", "random", 20_000), *ladder, ("medium", "easy", 200)]:
        for preset in ("railyard", "classic"):
            yield against_three(bot, rival, preset, matches, options)


def strength(options):
    yield HEADING
    for bot, rival, preset, matches in [
        ("expert", "planner", "railyard", 200),
        ("expert", "planner", "classic", 480),
        ("expert", "planner", "traditional", 240),
        ("expert", "steady", "classic", 100),
    ]:
        yield against_three(bot, rival, preset, matches, options)


def thinking(options):
    """As at a table: a new bot for each decision, with the table's limit on the clock."""
    yield "Table", "Decisions", "Mean, CPU ms", "Longest, CPU ms", "Longest by the clock, ms"
    warm_up()
    tables = {
        "`railyard`, 4 players": (Rules(), 4, 10),
        "`classic`, 4 players": (Rules.preset("classic"), 4, 4),
        "`club`, 4 players": (Rules.preset("club"), 4, 1),
        "`railyard`, 10 players": (Rules(), 10, 4),
        "`railyard`, 2 players": (Rules(), 2, 6),
        "Double-15, 2 players with 60 tiles each": (Rules(set=15, hand=60), 2, 1),
        "The same, `opening=single`": (Rules(set=15, hand=60, opening="single", rounds=1), 2, 1),
    }
    for name, (rules, players, matches) in tables.items():
        cpu, wall = zip(
            *(
                times
                for number in range(options.sized(matches))
                for times in timed_decisions(rules, players, number % players, options.seed + number)
            ),
            strict=True,
        )
        yield name, len(cpu), *(f"{1000 * time:.0f}" for time in (statistics.fmean(cpu), max(cpu), max(wall)))


def timed_decisions(rules, players, seat, seed):
    """The CPU and clock times of one seat's decisions. Forced moves take none, and are left out."""
    match, dealer, planner, turn = Match.new(players, rules), Chance(seed), make_bot("planner"), []
    while not match.finished:
        if match.turn is None:
            match, turn = match.deal(dealer), []
            continue
        view = match.view(match.turn)
        if match.turn == seat and not turn:
            cpu, wall = time.process_time(), time.perf_counter()
            bot = ExpertBot(seconds=TABLE_SECONDS)
            bot.seed(seed)
            turn = list(bot.choose_turn(view))
            if len(view.legal) > 1 or len(turn) > 1:
                yield time.process_time() - cpu, time.perf_counter() - wall
        match = match.apply(turn.pop(0) if turn else planner.choose(view))


RULES_ALONE = Hints(1, 1, 1, 1, 1)


def beliefs(options):
    """How much of the doubt about the rivals' hands the expert's sampled deals remove."""
    yield "Players", "Rules", "Positions", "The rules alone", "With hints", "With clues too", "Gain by clues"
    for preset in ("railyard", "classic"):
        for bot in ("planner", "steady", "greedy"):
            seeds = range(options.seed, options.seed + options.sized(300))
            matches = [match for seed in seeds for match in late_choice(Rules.preset(preset), bot, seed)]
            kinds = RULES_ALONE, Hints(misfit=1), Hints()
            skills = np.array([[brier_skill(match, hints) for hints in kinds] for match in matches])
            gains = skills[:, 2] - skills[:, 1]
            gain = f"{gains.mean():+.1%} ± {1.96 * gains.std() / len(gains) ** 0.5:.1%}"
            yield f"`{bot}`", f"`{preset}`", len(matches), *(f"{s:.1%}" for s in skills.mean(axis=0)), gain


def late_choice(rules, bot, seed):
    """One position of a round among four of `bot`, with a choice to make after the openings. Or none."""
    chance, player, found = Chance(seed), make_bot(bot), []
    match = Match.new(4, rules).deal(chance)
    while match.turn is not None:
        view = match.view(match.turn)
        if len(view.legal) > 1 and not (view.board.unopened or view.in_opening or view.may_open):
            found.append(match)
        match = match.apply(player.choose(view))
    return [found[chance.below(len(found))]] if found else []


def brier_skill(match, hints, samples=200, thrown_away=20):
    """1 less the squared error in each tile's chance of being in each rival's hand, over a blind guess's."""
    view, known = match.view(match.turn), Beliefs(match.round.board, hints)
    known.follow(view.board)
    hiddens = known.hidden_from(view)
    deals = np.empty((thrown_away + samples, hiddens["total"][0]), np.int64)
    sample_deals(hiddens, new_plans(view.rules), np.ones(1, np.uint64), 2, deals)
    unseen = [tile_code(tile) for tile in view.unseen]
    error = blind_error = 0
    for seat, hand in enumerate(match.round.hands):
        if seat != view.seat:
            held = np.bincount([tile_code(tile) for tile in hand], minlength=TILE_CODES)
            hands = deals[thrown_away:, hiddens["owner"][0, : deals.shape[1]] == seat]
            # The product of two halves' errors leaves out the noise of sampling.
            one, other = (
                np.bincount(half.ravel(), minlength=TILE_CODES) / len(half) - held
                for half in np.split(hands, 2)
            )
            error += (one * other)[unseen].sum()
            blind_error += len(hand) * (1 - len(hand) / len(view.unseen))
    return 1 - error / blind_error
