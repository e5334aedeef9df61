"""A real server process on loopback, for tests, benchmarks and screenshots."""

import re
import subprocess
import sys
import time
from pathlib import Path

import httpx

MADE_UP_HOST = "train.test"

SEEDED_DEALS = """
import random
random.SystemRandom.shuffle = lambda _, tiles: random.Random(1).shuffle(tiles)
"""
_WITH_SEEDED_DEALS = f"{SEEDED_DEALS}from mexican_train.cli import main; main()"


class ServerProcess:
    """If `seeded`, every shuffle comes out the same, so that a rare deal cannot fail a test."""

    def __init__(self, data, *arguments, python=sys.executable, seeded=False, **popen):
        self.data = Path(data)
        self.log = self.data.with_name(f"{self.data.name}.log")
        self.port = 0
        program = ("-c", _WITH_SEEDED_DEALS) if seeded else ("-m", "mexican_train")
        self._command = [str(python), *program, "serve", "--no-browser", "--data", str(data)]
        self._command += ["--allow-host", MADE_UP_HOST, *arguments]
        self._popen = popen

    def start(self):
        """On a free port the first time, and on the same one after that."""
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [*self._command, "--port", str(self.port)],
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
                **self._popen,
            )
        self.welcome = ""
        while "Ctrl-C" not in self.welcome:
            line = self.process.stdout.readline()
            if not line:
                raise RuntimeError(f"the server did not start: {self.log.read_text()}")
            self.welcome += line
        port, self.owner = re.search(r":(\d+)/#owner=(\S+)", self.welcome).groups()
        self.port = int(port)
        self.url = f"http://127.0.0.1:{self.port}"
        self.http = httpx.Client(base_url=self.url, trust_env=False, verify=False, timeout=60)
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()
        self.http.close()


def wait_for(condition, seconds=30):
    """The first true value of `condition`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"still waiting after {seconds} s")
        time.sleep(0.01)
    return value
