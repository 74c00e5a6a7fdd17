"""Agents that decide several turns at once. It must import nothing that is slow to load."""

from collections.abc import Callable, Iterable
from typing import Any, Generic, TypeVar

from ._wire import Action, BlackjackObservation, Choice, Observation

Seen = TypeVar("Seen", Observation, BlackjackObservation)


class Batched(Generic[Seen]):
    """An agent that can be given one turn, as any other can, or a list of them."""

    def __init__(self, decide: Callable[[list[Seen]], Iterable[Action | Choice]]) -> None:
        self._decide: Callable[[list[Seen]], Iterable[Action | Choice]] = decide

    def __call__(self, turn: Seen) -> Action | Choice:
        return self.decide_all([turn])[0]

    def decide_all(self, turns: list[Seen]) -> list[Action | Choice]:
        count = len(turns)
        actions = list(self._decide(turns))
        if len(actions) != count:
            raise ValueError(f"the batched function gave {len(actions)} actions for {count} turns")
        return actions


def batched(decide: Callable[[list[Seen]], Iterable[Action | Choice]]) -> Callable[[Seen], Action | Choice]:
    """Make an agent of a function from a list of turns to their actions, in the same order.

    `run` and `Client.play_all` give it all the turns that are waiting. Elsewhere it gets a list of one.
    """
    return Batched(decide)


def decide_all(decide: Callable[[Any], object], turns: list[Any]) -> list[Any]:
    if isinstance(decide, Batched):
        return decide.decide_all(turns)
    return [decide(turn) for turn in turns]
