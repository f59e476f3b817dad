"""A bot that tries each order on a copy of the battle, lets `greedy` play on from there, and takes the best."""

import muster

ORDERS_AHEAD = 6


def value_of(order: str, battle: muster.Battle, side: int) -> int:
    future = battle.clone()
    future.apply(order)
    for _ in range(ORDERS_AHEAD):
        if future.phase == "battle":
            future.apply(future.suggest("greedy"))
    return future.worth(side) - future.worth(3 - side)


def lookahead(turn: muster.Turn) -> str:
    battle = turn.imagine()  # With dice of its own, since a bot never sees the real ones.
    advice = battle.suggest("greedy")
    if battle.phase != "battle":
        return advice
    # Of equally good orders the first is taken, so the advice wins a tie.
    return max([advice, *turn.legal], key=lambda order: value_of(order, battle, turn.side))


if __name__ == "__main__":
    muster.serve(lookahead)
