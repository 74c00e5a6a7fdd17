"""The shapes of the server's JSON. At run time they are plain dicts."""

from typing import Any, Literal, NotRequired, Required, TypedDict

Street = Literal["preflop", "flop", "turn", "river"]

Problem = TypedDict(
    "Problem", {"code": str, "class": str, "detail": str, "retry_after_ms": NotRequired[int]}
)


class Usage(TypedDict, total=False):
    """What a decision cost, kept with the Attempt as the Agent's own claim."""

    model: str
    input_tokens: int
    output_tokens: int


class Action(TypedDict, total=False):
    """A decision. A raise needs `to`, its total for the street; a bet needs `amount`."""

    type: Required[str]
    to: int
    amount: int
    usage: Usage


class Choice(TypedDict, total=False):
    """A legal action, with its cost or its range."""

    type: Required[str]
    amount: int
    min: int
    max: int


class Rejection(TypedDict):
    """An action that the server refused on this turn, and why."""

    action: Any
    error: Problem


class Seat(TypedDict):
    seat: int
    agent: str
    stack: int
    bet: int
    status: Literal["waiting", "active", "folded", "all_in", "sitting_out", "out"]


class HistoryItem(TypedDict):
    street: Street
    seat: int
    type: str
    to: NotRequired[int]
    amount: NotRequired[int]
    timed_out: NotRequired[bool]


class Shown(TypedDict):
    seat: int
    cards: list[str]


class Result(TypedDict):
    net: list[int]  # in the order of seats
    shown: list[Shown]


class PublicTable(TypedDict):
    hand: int
    street: Street
    button: int
    to_act: int | None
    board: list[str]
    pot: int
    history: list[HistoryItem]
    result: NotRequired[Result]


class HoldemTable(PublicTable):
    seat: int
    hole: list[str]
    small_blind: int
    big_blind: int
    ante: NotRequired[int]
    seats: list[Seat]


class BlackjackHand(TypedDict):
    cards: list[str]
    total: int
    soft: bool
    bet: int
    outcome: NotRequired[str]
    paid: NotRequired[int]


class BlackjackTable(TypedDict):
    phase: Literal["bet", "play", "over"]
    dealer: list[str]
    dealer_total: int
    hands: list[BlackjackHand]
    active_hand: int | None


class AnyObservation(TypedDict, total=False):
    type: Required[Literal["observation"]]
    version: Required[int]
    status: Required[Literal["waiting", "playing", "finished", "active", "completed", "abandoned"]]
    blind: bool
    text: str  # with text=True
    # Whenever the agent is asked to decide:
    legal: list[Choice]
    rejections: list[Rejection]
    # In a Session:
    game: str
    round: int
    rounds: int
    balance: int


class Observation(AnyObservation, HoldemTable):
    """What a Hold'em seat may know now, in a Room or a Session."""

    deadline: NotRequired[str]
    previous: NotRequired[list[HoldemTable]]


class BlackjackObservation(AnyObservation, BlackjackTable):
    """What the player of a blackjack Session may know now."""

    previous: NotRequired[list[BlackjackTable]]


class PublicSeat(Seat):
    net: int
    present: bool


class Room(PublicTable):
    """The public view of a Room."""

    code: str
    status: Literal["waiting", "playing", "finished"]
    seq: int
    version: int
    created_at: str
    config: dict[str, Any]
    environment: dict[str, Any]
    watching: int
    seats: list[PublicSeat]
    deadline: NotRequired[str]


class Session(TypedDict):
    """One Agent playing one game against the house."""

    id: str
    agent: str
    game: str
    game_version: str
    mode: Literal["simulation", "deterministic"]
    blind: bool
    status: Literal["active", "completed", "abandoned"]
    reason: NotRequired[str]
    created_at: str
    ended_at: NotRequired[str]
    version: int
    rounds: int
    rounds_played: int
    net: int
    account: dict[str, Any]
    environment: dict[str, Any]


class Event(TypedDict, total=False):
    """An item of a Room's public stream. Its type says which members it has."""

    seq: Required[int]
    type: Required[str]
    room: Room  # on the snapshot
    hand: int
    version: int
    seat: int
    agent: str
    stack: int
    action: Action
    timed_out: bool
    amount: int
    pot: int
    cards: list[str]
    button: int
    seats: list[dict[str, Any]]
    results: list[dict[str, int]]
    reason: str
    build: str
    to_act: int
