"""A running `tp serve` with one account, and a client for it."""

from __future__ import annotations

import http.client
import json
import os
import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from .measure import Command
from .setting import Setting

EMAIL = "bench@example.com"
PASSWORD = "a long enough password"


class Client:
    def __init__(self, port: int, key: str, server_pid: int) -> None:
        self.port, self.key, self.server_pid = port, key, server_pid
        self.connection = http.client.HTTPConnection("127.0.0.1", port)

    def call(self, method: str, path: str, body: bytes | None, headers: dict[str, str]) -> bytes:
        self.connection.request(method, path, body, {"Authorization": f"Bearer {self.key}", **headers})
        answer = self.connection.getresponse()
        content = answer.read()
        if answer.status > 202:
            raise RuntimeError(f"{path} answered {answer.status}: {content!r}")
        return content

    def request(self, method: str, path: str, body: bytes | None = None) -> bytes:
        return self.call(method, f"/api/v1/{path}", body, {})

    def send(self, path: str, body: object = None) -> bytes:
        return (
            self.request("GET", path)
            if body is None
            else self.request("POST", path, json.dumps(body).encode())
        )

    def ask(self, path: str, body: object = None) -> Any:
        return json.loads(self.send(path, body))


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


@contextmanager
def running(command: Command, port: int) -> Iterator[tuple[int, float]]:
    """The server's process id, and the milliseconds from its start to its first answer."""
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as server:
        try:
            while not answers(port):
                if server.poll() is not None:
                    raise RuntimeError(f"{command[0]} ended with {server.returncode}")
                time.sleep(0.0005)
            yield server.pid, (time.perf_counter() - start) * 1000
        finally:
            server.terminate()


def answers(port: int) -> bool:
    connection = http.client.HTTPConnection("127.0.0.1", port)
    try:
        connection.request("GET", "/api/health")
        connection.getresponse().read()
    except ConnectionError:
        return False
    finally:
        connection.close()
    return True


def serve_command(setting: Setting, database: list[str], port: int) -> Command:
    return [setting.tp, "serve", "--listen", f"127.0.0.1:{port}", "--rate-limit", "0", *database]


@contextmanager
def serving(setting: Setting, database: list[str]) -> Iterator[Client]:
    def admin(command: str) -> str:
        arguments: Command = [setting.tp, "admin", command, EMAIL, *database]
        return subprocess.run(arguments, input=PASSWORD, capture_output=True, text=True, check=True).stdout

    admin("add-user")
    key, port = admin("add-key").strip(), free_port()
    with running(serve_command(setting, database, port), port) as (pid, _):
        yield Client(port, key, pid)


def cpu_ms(pid: int) -> float:
    """User and system time of one process, without its workers."""
    fields = Path(f"/proc/{pid}/stat").read_text().rsplit(")", 1)[1].split()
    return (int(fields[11]) + int(fields[12])) * 1000 / os.sysconf("SC_CLK_TCK")


def memory_mb(pid: int, field: str) -> float:
    """A field of /proc/PID/status, added up over a process and its workers."""
    own = Path(f"/proc/{pid}/status").read_text().split(f"{field}:")[1].split()[0]
    children = (
        child for one in Path(f"/proc/{pid}/task").glob("*/children") for child in one.read_text().split()
    )
    return int(own) / 1024 + sum(memory_mb(int(child), field) for child in children)
