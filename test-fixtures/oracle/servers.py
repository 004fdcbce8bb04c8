"""PostgreSQL and Redis on loopback, in a scratch folder, for the length of a run."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

LOOPBACK = "127.0.0.1"
POSTGRES_VERSIONS = Path("/usr/lib/postgresql")
START_SECONDS = 60


@dataclass(frozen=True)
class Ports:
    postgres: int
    redis: int


@contextmanager
def running() -> Iterator[Ports]:
    install_missing()
    # Unwinds like Ctrl-C, so that a cancelled job leaves no server behind.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with tempfile.TemporaryDirectory(prefix="oracle-servers-") as scratch:
        folder = Path(scratch)
        with postgres(folder) as postgres_port, redis(folder) as redis_port:
            yield Ports(postgres_port, redis_port)


def install_missing() -> None:
    installed = {"postgresql": postgres_programs(), "redis-server": shutil.which("redis-server")}
    missing = [package for package, found in installed.items() if not found]
    if missing:
        sudo = [] if os.geteuid() == 0 else ["sudo"]
        apt = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
        subprocess.run([*apt, "update"], stdout=sys.stderr, check=True)
        subprocess.run([*apt, "install", "--no-install-recommends", *missing], stdout=sys.stderr, check=True)


def postgres_programs() -> Path | None:
    return max((server.parent for server in POSTGRES_VERSIONS.glob("*/bin/postgres")), default=None)


@contextmanager
def postgres(folder: Path) -> Iterator[int]:
    # PostgreSQL refuses to run as root.
    user = "postgres" if os.geteuid() == 0 else None
    if user:
        shutil.chown(folder, user)
    programs, port = postgres_programs(), free_port()
    initdb = [f"{programs}/initdb", "--username=postgres", "--auth=trust", "--no-locale", "--no-sync", "data"]
    subprocess.run(initdb, cwd=folder, user=user, stdout=subprocess.DEVNULL, check=True)
    start = [f"{programs}/postgres", "-D", "data", "-F", "-h", LOOPBACK, "-p", str(port), "-k", ""]
    ping = [f"{programs}/pg_isready", "-h", LOOPBACK, "-p", str(port), "-U", "postgres"]
    with server(start, ping, folder, user):
        yield port


@contextmanager
def redis(folder: Path) -> Iterator[int]:
    port = free_port()
    start = ["redis-server", "--bind", LOOPBACK, "--port", str(port), "--save", ""]
    with server(start, ["redis-cli", "-h", LOOPBACK, "-p", str(port), "ping"], folder, None):
        yield port


@contextmanager
def server(start: list[str], ping: list[str], folder: Path, user: str | None) -> Iterator[None]:
    with (
        tempfile.TemporaryFile("w+") as log,
        subprocess.Popen(start, cwd=folder, user=user, stdout=log, stderr=log) as process,
    ):
        try:
            deadline = time.monotonic() + START_SECONDS
            while subprocess.run(ping, capture_output=True, timeout=START_SECONDS, check=False).returncode:
                if process.poll() is not None or time.monotonic() > deadline:
                    log.seek(0)
                    raise subprocess.SubprocessError(f"{start[0]} did not start:\n{log.read()}")
                time.sleep(0.1)
            yield
        finally:
            # On SIGTERM, PostgreSQL would wait for its sessions to end.
            process.send_signal(signal.SIGINT)


def free_port() -> int:
    with socket.create_server((LOOPBACK, 0)) as listener:
        return int(listener.getsockname()[1])
