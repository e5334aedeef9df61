"""Hands built to defeat the parity bound: tight clusters of numbers, joined by only a few tiles."""

from itertools import combinations, pairwise

from mexican_train import Tile


def clustered_hand(chance, highest):
    numbers = chance.sample(range(highest + 1), highest + 1)
    cuts = [0, *sorted(chance.sample(range(1, highest + 1), chance.randint(1, 4))), highest + 1]
    clusters = [numbers[start:stop] for start, stop in pairwise(cuts)]
    hand = set()
    for index, cluster in enumerate(clusters):
        density, doubles, hubs = (
            chance.choice([1, 0.8, 0.6]),
            chance.choice([0, 0.5, 1]),
            chance.randint(1, 3),
        )
        if chance.random() < 0.3:
            hand |= {Tile(hub, other) for hub in cluster[:hubs] for other in cluster[hubs:]}
        else:
            hand |= {Tile(*pair) for pair in combinations(cluster, 2) if chance.random() < density}
        hand |= {Tile(number, number) for number in cluster if chance.random() < doubles}
        for _ in range(chance.randint(1, 3) if index else 0):
            hand.add(Tile(chance.choice(cluster), chance.choice(clusters[chance.randrange(index)])))
    return sorted(hand)
