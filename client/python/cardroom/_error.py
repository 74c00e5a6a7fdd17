"""The one exception of this package."""

import json
from typing import Self

from ._wire import Problem


class Error(Exception):
    """A refusal, with the server's `code`, `class_` and `detail`.

    The client adds two codes: `unreachable`, when no cardroom server answers,
    and `closed`, when the server ends a socket for good before play is over.
    """

    def __init__(self, code: str, class_: str, detail: str, retry_after_ms: int = 0) -> None:
        super().__init__(code, class_, detail, retry_after_ms)
        self.code = code
        self.class_ = class_
        self.detail = detail
        self.retry_after_ms = retry_after_ms

    def __str__(self) -> str:
        return f"{self.code}: {self.detail}"

    @classmethod
    def _of(cls, p: Problem) -> Self:
        return cls(p["code"], p["class"], p["detail"], p.get("retry_after_ms", 0))


def is_retryable(error: Error) -> bool:
    """Whether the same request is worth repeating."""
    return error.class_ in ("rate_limit", "unavailable")


def unreachable(server: str, why: object) -> Error:
    return Error("unreachable", "unavailable", f"cannot reach {server}: {why}")


def gone(not_found: Error) -> Error:
    """Reword the refusal for a game that was there a moment ago."""
    detail = "this Room or Session no longer exists: it was deleted, or the server lost it in a fail-over or a restore"
    return Error(not_found.code, not_found.class_, detail)


def refusal(server: str, status: int, body: bytes) -> Error:
    """Read an HTTP error, which may come from a proxy and so be anything."""
    try:
        return Error._of(json.loads(body))
    except (ValueError, LookupError, TypeError):
        if status >= 500 or status == 429:
            return unreachable(server, f"HTTP {status}")
        return not_cardroom(server, status)


def not_cardroom(server: str, status: int) -> Error:
    detail = f"{server} answered HTTP {status}, but not as cardroom does; check the address"
    return Error("unreachable", "request", detail)
