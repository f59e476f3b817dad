"""An external bot for Pig. It speaks the protocol of docs/protocol.md, with Pig's own state."""

import json
import sys

USUAL_STAKE = 21
LAG_FOR_ONE_MORE_POINT = 8


def main() -> None:
    for line in sys.stdin:
        message = json.loads(line)
        if message["type"] == "turn":
            state = message["state"]
            lag = state["rival_score"] - state["score"]
            enough = USUAL_STAKE + lag / LAG_FOR_ONE_MORE_POINT
            print("Roll" if state["at_stake"] < enough else "Hold", flush=True)


if __name__ == "__main__":
    main()
