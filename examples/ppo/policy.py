"""A small network that rates each action from the piece that would act and the cell that it would act on."""

from collections.abc import Callable
from typing import Any

import torch
from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy
from torch import Tensor, nn

import muster

WIDTH = 64
KEY_WIDTH = 16
# How many cells away a piece's pull on a cell has fallen to a third, for a near and a far kind of pull.
PULL_DISTANCES = [1.5, 6.0]
IDLE_ACTIONS = 3


def layers(inputs: int, outputs: int) -> nn.Module:
    return nn.Sequential(nn.Linear(inputs, WIDTH), nn.ReLU(), nn.Linear(WIDTH, outputs))


def squashed(figures: Tensor) -> Tensor:
    """The figures run from 0 to many thousands, and a network learns best from numbers around 1."""
    return figures.sign() * figures.abs().log1p() / 2


class Network(nn.Module):
    """Each plane of actions has a query and each cell a key, and an action's logit is their product.

    So what is learned of one cell holds for all, which a plain layer with an output for each action would lack.
    """

    def __init__(self, encoding: muster.Encoding) -> None:
        super().__init__()
        self.encoding = encoding
        figures = encoding.figures["pieces"]
        self.present, self.x, self.y = (figures.index(name) for name in ("present", "x", "y"))
        self.slots = encoding.shapes["pieces"][1]
        board = encoding.rules.to_dict()["battle"]
        self.width = board["width"]
        cells = torch.cartesian_prod(torch.arange(board["height"]), torch.arange(self.width)).float()
        distances = torch.cdist(cells, cells, p=float("inf"))
        # For a piece's cell and any other: whether they are the same, and the pulls between them.
        self.pulls = torch.stack([distances == 0, *((-distances / far).exp() for far in PULL_DISTANCES)], 1).float()
        # The hero's spells have no slot, and use the one after the last.
        self.plane_slots = torch.tensor([self.slots if plane.slot is None else plane.slot for plane in encoding.planes])
        kinds = [(plane.verb, plane.spell, plane.target) for plane in encoding.planes]
        self.plane_kinds = torch.tensor([list(dict.fromkeys(kinds)).index(kind) for kind in kinds])
        self.kind_count = len(set(kinds))

        self.read_piece = nn.Sequential(layers(len(figures) + 1, WIDTH), nn.ReLU())
        other_figures = encoding.shapes["battle"][0] + torch.Size(encoding.shapes["spells"]).numel()
        self.read_battle = nn.Sequential(layers(2 * WIDTH + other_figures, WIDTH), nn.ReLU())
        self.keys = nn.Linear(WIDTH, self.pulls.shape[1] * KEY_WIDTH)
        self.queries = nn.Linear(WIDTH, self.kind_count * (KEY_WIDTH + 1))
        self.idle_logits = nn.Linear(WIDTH, IDLE_ACTIONS)

    def forward(self, observations: Tensor) -> tuple[Tensor, Tensor]:
        """Returns the logits, and a summary of each battle for the critic."""
        sections = self.encoding.split(observations)
        pieces = sections["pieces"].flatten(1, 2)
        present = pieces[..., self.present, None]
        is_enemy = (torch.arange(2 * self.slots) >= self.slots).float()[:, None].expand_as(present)
        read = self.read_piece(torch.cat([squashed(pieces), is_enemy], -1)) * present
        armies = read.unflatten(1, (2, self.slots)).mean(2).flatten(1)
        battle = self.read_battle(
            torch.cat([armies, squashed(sections["battle"]), squashed(sections["spells"].flatten(1))], 1)
        )

        cells = (pieces[..., self.y] * self.width + pieces[..., self.x]).long()
        piece_keys = (self.keys(read) * present).reshape(len(pieces), -1, KEY_WIDTH)
        cell_keys = piece_keys.transpose(1, 2) @ self.pulls[cells].flatten(1, 2)
        actors = nn.functional.pad(read[:, : self.slots], (0, 0, 0, 1)) + battle[:, None]
        queries = self.queries(actors).unflatten(2, (self.kind_count, -1))[:, self.plane_slots, self.plane_kinds]
        logits = torch.baddbmm(queries[..., KEY_WIDTH:], queries[..., :KEY_WIDTH], cell_keys)
        return torch.cat([self.idle_logits(battle), logits.flatten(1)], 1), battle

    def forward_actor(self, observations: Tensor) -> Tensor:
        return self.forward(observations)[0]

    def forward_critic(self, observations: Tensor) -> Tensor:
        return self.forward(observations)[1]


class Policy(MaskableActorCriticPolicy):
    """Puts the network in the place of the usual layers."""

    def __init__(self, *arguments: Any, encoding: muster.Encoding, **keywords: Any) -> None:
        self.encoding = encoding
        super().__init__(*arguments, **keywords)

    def _build(self, lr_schedule: Callable[[float], float]) -> None:
        self.mlp_extractor = Network(self.encoding)
        self.action_net = nn.Identity()
        self.value_net = layers(WIDTH, 1)
        self.optimizer = torch.optim.Adam(self.parameters(), lr_schedule(1))
