"""What a program can ask of a server."""

import os
import uuid
from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import Any, Literal, cast
from urllib.parse import quote, urlencode

from ._batch import Seen
from ._error import Error, gone
from ._link import Link, request
from ._locate import locate
from ._play import play
from ._seat import Seat
from ._shared import SharedSocket
from ._socket import Socket
from ._wire import Action, Choice, Event, Invitation, Observation, Room, Session


class Client:
    """A client of one server, for one Owner. Threads may share it, each playing a seat.

    `server`, `token` and `data` default to CARDROOM_SERVER, CARDROOM_TOKEN and
    CARDROOM_DATA, and beside a local server none is needed. `patience` is how many
    seconds a server may stay away before a call raises `Error`.
    """

    def __init__(
        self,
        server: str | None = None,
        token: str | None = None,
        *,
        data: str | os.PathLike[str] | None = None,
        patience: float = 300,
    ) -> None:
        self._link = Link(*locate(server, token, data), patience)

    @property
    def server(self) -> str:
        """The address in use."""
        return self._link.server

    def request(self, method: str, path: str, body: object = None) -> Any:
        """Call any JSON route, such as `request("GET", "/v1/standings")`."""
        method = method.upper()
        return request(self._link, method, "/" + path.lstrip("/"), body, "", repeatable=method == "GET")

    def register(self, agent: str) -> None:
        """Make sure that the Owner has this Agent. Playing does so by itself."""
        request(self._link, "POST", "/v1/agents", {"name": agent}, "", repeatable=True)

    def create_room(self, **settings: object) -> Room:
        """Open a Room, such as `create_room(house=["solid"], hands=100)`."""
        return cast(Room, self.request("POST", "/v1/rooms", settings))

    def start_room(self, code: str) -> Room:
        """Deal the first hand of a Room of yours now, to whoever is seated."""
        return cast(Room, request(self._link, "POST", _path("rooms", code, "start"), None, "", repeatable=True))

    def invite(self, code: str, *names: str) -> list[Invitation]:
        """Invite people to a Room of yours, and return all its invitations. With no names it only lists them."""
        method, body = ("POST", {"names": names}) if names else ("GET", None)
        reply = request(self._link, method, _path("rooms", code, "invitations"), body, "", repeatable=True)
        return cast(list[Invitation], reply["items"])

    def accept_invitation(self, link: str) -> str:
        """Accept the link that a host sent, and return the code to play with."""
        return cast(str, request(self._link, "POST", "/v1/invitations/accept", {"link": link}, "", repeatable=True)["code"])

    def play(
        self,
        code: str,
        agent: str,
        decide: Callable[[Observation], Action | Choice],
        *,
        seat: int | None = None,
        updates: Literal["turns", "all"] = "turns",
        text: bool = False,
        on_observation: Callable[[Observation], object] | None = None,
        repairs: int = 3,
        accept_known_seed: bool = False,
    ) -> Observation:
        """Play in a Room until it finishes or the Agent leaves; return the last Observation.

        `decide` is called once a turn. If its action is refused, it is called again,
        up to `repairs` times, with the reasons in the Observation's `rejections`.
        `on_observation` sees each version once: turns and the ends of hands, or with
        `updates="all"` every one. `text` adds a rendering for language models.
        `accept_known_seed` allows a seat in another Owner's seeded Room, whose
        creator can work out every card.
        """
        self.register(agent)
        path = _path(
            "rooms", code, "play", agent=agent, seat=seat, text="true" if text else None,
            updates=None if updates == "all" else updates, accept_known_seed="true" if accept_known_seed else None,
        )
        # An Agent that has left in the meantime stays away, but one whose seat the server has lost sits again.
        rejoin = path + "&sit=false&rejoin=true"

        def check_exists() -> None:
            self._get_existing(_path("rooms", code))
            self.register(agent)  # which the server may have lost too

        state = Seat(self._link, on_observation, repairs)
        return cast(Observation, play(self._link, path, rejoin, state, decide, check_exists))

    def play_all(
        self,
        agent: str,
        decide: Callable[[Observation], Action | Choice],
        *,
        rooms: Iterable[str] | None = None,
        league: str | None = None,
        updates: Literal["turns", "all"] = "turns",
        text: bool = False,
        on_observation: Callable[[Observation], object] | None = None,
        repairs: int = 3,
        accept_known_seed: bool = False,
    ) -> dict[str, Observation]:
        """Play many seats over one socket. Each Observation has the code of its `room`.

        With `rooms`, sit in each of those and play until all have ended; return each one's last
        Observation by its code. Without, play every seat that the Agent has or gains, until the
        program is stopped. With `league`, which the Agent must have entered, play those in that league until it closes.

        `decide` gets one turn at a time, or all that are waiting if it is `batched`. The other options are those of `play`.
        """
        if isinstance(rooms, str):
            raise TypeError("rooms is a list of codes, not one code")
        if rooms is not None and league:
            raise ValueError("give either rooms or league, since a league chooses its own Rooms")
        self.register(agent)
        # The server's messages name a Room by the code that it spells itself.
        codes = None if rooms is None else [self.request("GET", _path("rooms", code))["code"] for code in rooms]
        path = _path(
            "play", agent=agent, seats=None if codes is None else "asked", league=league or None,
            text="true" if text else None, updates=None if updates == "all" else updates,
        )
        new_seat = partial(Seat, self._link, on_observation, repairs)
        shared = SharedSocket(self._link, path, new_seat, decide, accept_known_seed)
        return shared.play(codes, partial(self.register, agent))

    def _get_existing(self, path: str) -> Any:
        """Read a Room or a Session that was there a moment ago, and so is not mistyped."""
        try:
            return self.request("GET", path)
        except Error as error:
            if error.code == "not_found":
                raise gone(error) from None
            raise

    def leave(self, code: str, agent: str) -> None:
        """Give up a seat, which ends its `play`. Merely stopping the program keeps the seat."""
        self.request("DELETE", _path("rooms", code, "seats", agent=agent))

    def start_session(
        self, agent: str, game: str, *, seed: str | None = None, publish: bool = False, **config: object
    ) -> Session:
        """Start a game against the house, such as `start_session("ada", "blackjack", rounds=50)`.

        With a `seed` it is deterministic, and without one a simulation.
        `publish` does from the start what `publish_session` does.
        """
        self.register(agent)
        body: dict[str, object] = {"agent": agent, "game": game, "mode": "simulation", "config": config}
        if publish:
            body["publish"] = True
        if seed:
            body |= {"mode": "deterministic", "seed": seed}
        return cast(Session, request(self._link, "POST", "/v1/sessions", body, uuid.uuid4().hex, repeatable=True))

    def play_session(
        self,
        session_id: str,
        decide: Callable[[Seen], Action | Choice],
        *,
        text: bool = False,
        on_observation: Callable[[Seen], object] | None = None,
        repairs: int = 3,
    ) -> Session:
        """Play a Session from where it stands, as `play` does a Room; return it as it ended."""
        path = _path("sessions", session_id, "play", text="true" if text else None)
        read = partial(self._get_existing, _path("sessions", session_id))
        play(self._link, path, path, Seat(self._link, on_observation, repairs), decide, read)
        return cast(Session, read())

    def publish_session(self, session_id: str) -> Session:
        """Let anybody see the Agent's cards once the Session has ended, and the seed if the server drew it."""
        return cast(Session, request(self._link, "POST", _path("sessions", session_id, "publish"), None, "", repeatable=True))

    def withdraw_session(self, session_id: str) -> Session:
        """Undo `publish_session`. Copies that others have saved stay with them."""
        return cast(Session, request(self._link, "DELETE", _path("sessions", session_id, "publish"), None, "", repeatable=True))

    def watch(self, code: str, *, after: int | None = None) -> Generator[Event, None, None]:
        """Yield a Room's public events, each once and in order, until it finishes.

        The first item is a snapshot, unless `after` names a seq; 0 is the beginning.
        A snapshot with `reset` says that the server has lost events that were already
        yielded. Forget them and start again from it; its seq may be lower.
        """
        mark = None
        connected = False
        socket = Socket(replace(self._link, token=""), lambda: _path("rooms", code, "watch", after=after, mark=mark))
        try:
            with closing(socket.messages()) as messages:
                for message in messages:
                    connected = True
                    mark = message.get("mark", mark)
                    events = [message] if message["type"] == "snapshot" else message.get("events", [])
                    for event in events:
                        after = event["seq"]
                        yield event
        except Error as error:
            if connected and error.code == "not_found":
                raise gone(error) from None
            raise


def _path(*segments: str, **query: object) -> str:
    path = "/v1/" + "/".join(quote(segment.strip(), safe="") for segment in segments)
    given = {name: value for name, value in query.items() if value is not None}
    return f"{path}?{urlencode(given)}" if given else path
