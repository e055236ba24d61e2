import gc
import io
import os
import signal
import textwrap
from dataclasses import dataclass

import pytest
from hypothesis import HealthCheck, settings

import ludo_kit
from ludo_kit.cli import main

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
# At its usual pace, the collector takes a seventh of the time, going over the caches of rulesets.
gc.set_threshold(50_000)


def pytest_sessionfinish():
    gc.freeze()  # or pytest's last collections take so long that xdist interrupts the worker


@pytest.fixture(scope="session", autouse=True)
def _own_folders(tmp_path_factory):
    """Keeps the tests out of the user's folders. Parallel workers share one cache."""
    base = tmp_path_factory.getbasetemp()
    shared = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LUDO_KIT_CACHE", str(shared / "cache"))
        patch.setenv("LUDO_KIT_DATA", str(base / "data"))
        yield


@pytest.fixture(scope="session", autouse=True)
def _ctrl_c_works():
    """A shell starts a background job with it ignored, and a test of it would then never end."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Writes a file into an empty folder, which becomes the current one."""
    monkeypatch.chdir(tmp_path)

    def write(text, name="rules.yaml"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        data = text if isinstance(text, bytes) else textwrap.dedent(text).lstrip("\n").encode()
        (tmp_path / name).write_bytes(data)
        return name

    return write


@pytest.fixture
def faults(write):
    """The faults of a rule file that must be refused."""

    def faults(text, **options):
        with pytest.raises(ludo_kit.RulesetError) as raised:
            ludo_kit.load(write(text), **options)
        return raised.value.faults

    return faults


@dataclass
class Run:
    status: int
    out: str
    err: str


@pytest.fixture
def cli(capsys, monkeypatch):
    def cli(*arguments, typed=""):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        words = [
            word for part in arguments for word in (part.split() if type(part) is str else part)
        ]
        with pytest.raises(SystemExit) as exited:
            main(list(map(str, words)))
        return Run(exited.value.code, *capsys.readouterr())

    return cli
