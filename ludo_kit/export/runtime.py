"""Pyodide and the wheels: pinned, fetched once by npm and pip, and checked at every use."""

import os
import re
import shutil
import subprocess
import sys
import tarfile
from dataclasses import dataclass
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from platformdirs import user_cache_path

from ludo_kit.documents.text import write_atomically
from ludo_kit.errors import LudoKitError

PYODIDE = "314.0.8"
PYTHON = "3.14"
_PYODIDE_HASH = "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb"
_PLATFORMS = ("pyemscripten_2026_0_wasm32", "manylinux_2_28_x86_64")
_WHEELS = Path(__file__).with_name("wheels.txt")

Files = dict[str, bytes]  # by their paths, with forward slashes


class ExportError(LudoKitError):
    """A site cannot be written."""


@dataclass(frozen=True)
class Runtime:
    pyodide: Files  # those of the npm package
    wheels: dict[str, bytes]  # by the distribution's name


def is_cached() -> bool:
    return all(map(_cached, [_PYODIDE_HASH, *_wheel_hashes().values()]))


def fetch_runtime() -> Runtime:
    package = f"pyodide@{PYODIDE}"
    npm = [node_program("npm"), "pack", package, "--ignore-scripts", "--fetch-retries=0"]
    pip = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"]
    pip += [f"--python-version={PYTHON}", *(f"--platform={it}" for it in _PLATFORMS)]
    pip += ["--retries=1", "--disable-pip-version-check", f"--requirement={_WHEELS}"]
    archive = _fetched({package: _PYODIDE_HASH}, "npm", npm)[package]
    with tarfile.open(fileobj=BytesIO(archive)) as tar:
        pyodide = {Path(it.name).name: file.read() for it in tar if (file := tar.extractfile(it))}
    return Runtime(pyodide, _fetched(_wheel_hashes(), "pip", pip))


def node_program(name: str) -> str:
    if found := shutil.which(name):
        return found
    raise ExportError(f"exporting needs Node.js 18 or later, with npm; `{name}` is not on the PATH")


def _wheel_hashes() -> dict[str, str]:
    return dict(re.findall(r"(?m)^([\w-]+)==\S+ --hash=sha256:(\w+)", _WHEELS.read_text("utf-8")))


def _fetched(hashes: dict[str, str], client: str, command: list[str]) -> dict[str, bytes]:
    """The command downloads into its current folder. It is run only if the cache lacks a file."""
    if not all(map(_cached, hashes.values())):
        _cache().mkdir(parents=True, exist_ok=True)
        for data in _download(client, command):
            if (digest := sha256(data).hexdigest()) in hashes.values():
                write_atomically(_cache() / digest, data)
    found = {name: _cached(digest) for name, digest in hashes.items()}
    for name, data in found.items():
        if not data:
            raise ExportError(f"what {client} fetched as {name} does not have the pinned hash")
    return found


def _download(client: str, command: list[str]) -> list[bytes]:
    with TemporaryDirectory() as folder:
        done = subprocess.run(command, cwd=folder, capture_output=True, errors="replace")
        if done.returncode:
            needs = f"the first export needs {client} and the network, to fetch the site's runtime"
            raise ExportError(f"{needs}. {client} said:\n{done.stderr.strip()}")
        return [file.read_bytes() for file in Path(folder).iterdir()]


def _cached(digest: str) -> bytes:
    """The cached file with that hash; empty if it is missing or damaged."""
    file = _cache() / digest
    data = file.read_bytes() if file.is_file() else b""
    return data if sha256(data).hexdigest() == digest else b""


def _cache() -> Path:
    base = os.environ.get("LUDO_KIT_CACHE") or user_cache_path("ludo-kit", appauthor=False)
    return Path(base, "site")
