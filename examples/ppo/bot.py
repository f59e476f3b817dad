"""Plays by a model that train.py has saved: `python3 bot.py MODEL`. Its army is drawn, as in its training."""

import sys

import torch
from sb3_contrib import MaskablePPO

import muster

torch.set_num_threads(1)
MODEL = MaskablePPO.load(sys.argv[1], device="cpu")


def ppo(turn: muster.Turn) -> str:
    battle = turn.imagine()
    if battle.phase != "battle":
        return battle.suggest("random", turn.seed)
    encoding = muster.Encoding(battle.rules, version=1)
    seen = encoding.observe(battle)
    action, _state = MODEL.predict(seen["observation"], action_masks=seen["action_mask"], deterministic=True)
    return encoding.command(battle, int(action))


muster.serve(ppo)
