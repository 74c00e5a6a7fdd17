"""Finds the server that is running on a data folder."""

import os
import socket
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

SOCKET_NAME = "server.sock"
MAX_SOCKET_PATH = 103  # in bytes: the longest that both Linux and macOS accept
ANSWER_TIMEOUT = 5.0


def local_address(folder: Path) -> str:
    """Ask the server on a data folder for its address. Return "" if none is running.

    The socket of a killed server refuses, so the token never goes to a program that has taken the server's port since.
    """
    path = folder.absolute() / SOCKET_NAME
    if not path.is_socket():
        return ""
    if len(os.fsencode(path)) <= MAX_SOCKET_PATH:
        return _read_socket(path)
    with TemporaryDirectory(dir="/tmp") as short:  # TMPDIR may be too long as well
        link = Path(short, SOCKET_NAME)
        link.symlink_to(path)
        return _read_socket(link)


def _read_socket(path: Path) -> str:
    if sys.platform == "win32":  # where no server runs
        return ""
    with socket.socket(socket.AF_UNIX) as connection, connection.makefile(encoding="utf-8") as reader:
        connection.settimeout(ANSWER_TIMEOUT)
        try:
            connection.connect(str(path))
            answer = reader.readline()
        except (FileNotFoundError, ConnectionError):
            return ""
    return answer.strip() if answer.endswith("\n") else ""
