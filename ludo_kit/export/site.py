"""Puts a site together: the page, the packed Python, Pyodide, and what makes it work offline.

Nearly every file is in a folder that is named after its content, so no cache can mix two exports.
"""

import json
import re
import subprocess
from hashlib import sha256
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from ludo_kit.drawing.svg import board_svg
from ludo_kit.export.runtime import PYODIDE, ExportError, Files, Runtime, node_program
from ludo_kit.export.sources import Sources, files_in, gather, under
from ludo_kit.ruleset.model import Ruleset

_HERE = Path(__file__).parent
_PAGE = _HERE.parent / "web" / "static"
_PYODIDE_FOLDER = f"pyodide-{PYODIDE}"
# Some hosts do not know that `.mjs` is JavaScript.
_PYODIDE_FILES = {
    "pyodide.js": "pyodide.mjs",
    "pyodide.asm.js": "pyodide.asm.mjs",
    "pyodide.asm.wasm": "pyodide.asm.wasm",
}
_POLICY = (
    "default-src 'self' blob:; style-src 'self' 'unsafe-inline'; "  # a rulebook has its own styles
    "base-uri 'none'; form-action 'none'; object-src 'none'"
)
_HEAD = """<meta http-equiv="Content-Security-Policy" content="{policy}">
    <title>{name}</title>
    <link rel="manifest" href="manifest.json">
    <link rel="apple-touch-icon" href="{app}/site/icon.png">
    <link rel="stylesheet" href="{app}/site/loading.css">
    <script defer src="{app}/site/opened_as_file.js"></script>
    <script type="module" src="{app}/site/start.js"></script>"""
_LOADING = """<div class="loading">
      <h1>{name}</h1>
      <img src="{app}/site/board.svg" alt="The board">
      <progress aria-label="Loading"></progress>
      <p>Setting up the game. After the first visit, it works offline.</p>
    </div>"""
_FOOT = """  <footer class="licences"><a href="licences.txt">Licences</a></footer>
  </body>"""


def site_files(
    name: str, ruleset: Ruleset, players: tuple[str, ...] | None, runtime: Runtime
) -> Files:
    """The files come in an order in which they can be written over a site that is in use."""
    sources = gather(ruleset, players, runtime)
    own = files_in(_HERE / "static") | _packed(sources, runtime)
    own["board.svg"] = board_svg(ruleset).encode()
    pyodide = {ours: runtime.pyodide[theirs] for ours, theirs in _PYODIDE_FILES.items()}
    own["runtime.js"] = _runtime_module(runtime, own | pyodide)
    service_worker = own.pop("service_worker.js").decode()
    page = files_in(_PAGE) | under("site", own)
    app = f"app-{_digest(page)}"

    files = under(_PYODIDE_FOLDER, pyodide)
    index = _index(page.pop("index.html").decode(), name, app)
    files |= under(app, page)
    files["licences.txt"] = _licences(sources)
    files["manifest.json"] = _manifest(name, app)
    export = json.dumps({"app": app, "files": list(files)})
    files["index.html"] = index.encode()
    files["service_worker.js"] = f"self.exported = {export};\n{service_worker}".encode()
    return files


def _packed(sources: Sources, runtime: Runtime) -> Files:
    compiled = [name for name in sources.compiled if name.endswith(".py")]
    files = sources.compiled | sources.kept
    plan = {"compile": compiled, "keep": sorted(files.keys() - compiled)}
    scripts = {name: (_HERE / name).read_bytes() for name in ("packing.mjs", "packing.py")}
    with TemporaryDirectory() as temporary:
        folder = Path(temporary)
        for name, data in (runtime.pyodide | scripts).items():
            (folder / name).write_bytes(data)
        files["/plan.json"] = json.dumps(plan).encode()
        files["/unpacking.py"] = (_HERE / "unpacking.py").read_bytes()
        with ZipFile(folder / "sources.zip", "w") as archive:
            for name, data in files.items():
                archive.writestr(name.lstrip("/"), data)
        command = [node_program("node"), "packing.mjs"]
        done = subprocess.run(command, cwd=folder, capture_output=True, errors="replace")
        if done.returncode:
            raise ExportError(f"Pyodide failed under Node.js:\n{done.stderr[-2000:].strip()}")
        packed = files_in(folder / "out")
    if "error" in packed:
        why = "this game does not load with only what a site can hold"
        limits = "files that are named by relative paths, and packages of pure Python"
        raise ExportError(f"{why}, which is {limits}:\n{packed['error'].decode()}")
    return packed


def _runtime_module(runtime: Runtime, files: Files) -> bytes:
    """What worker.js must know of Pyodide. It is given no package that it could fetch."""
    about = {
        "folder": f"../../{_PYODIDE_FOLDER}/",
        "lock": json.loads(runtime.pyodide["pyodide-lock.json"]) | {"packages": {}},
        "bytes": sum(len(files[name]) for name in ("pyodide.asm.wasm", "start.zip", "packed.bin")),
    }
    return f"export default {json.dumps(about)};\n".encode()


def _index(page: str, name: str, app: str) -> str:
    page = re.sub(r'\b(href|src)="(?!#)', rf'\1="{app}/', page)
    values = {"name": escape(name), "app": app, "policy": _POLICY}
    return (
        page.replace("<html", "<html data-site")
        .replace("</body>", _FOOT)
        .replace("</noscript>", f"</noscript>{_LOADING.format_map(values)}")
        .replace("<title>ludo-kit</title>", _HEAD.format_map(values))
    )


def _manifest(name: str, app: str) -> bytes:
    icon = {"src": f"{app}/site/icon.png", "sizes": "512x512", "type": "image/png"}
    manifest = {
        "name": name,
        "start_url": "./",
        "display": "standalone",
        "background_color": "#f6efe1",
        "icons": [icon | {"purpose": purpose} for purpose in ("any", "maskable")],
    }
    return json.dumps(manifest).encode()


def _licences(sources: Sources) -> bytes:
    texts = {"CodeMirror": (_PAGE / "vendor" / "codemirror-licences.txt").read_bytes()}
    texts |= {Path(name).stem: text for name, text in files_in(_HERE / "licences").items()}
    rule = "=" * 79
    parts = (
        f"{rule}\n{name}\n{rule}\n\n{text.decode(errors='replace').strip()}\n"
        for name, text in (sources.licences | texts).items()
    )
    return "\n\n".join(parts).encode("utf-8-sig")  # a host may not say that it is UTF-8


def _digest(files: Files) -> str:
    hashes = {name: sha256(data).hexdigest() for name, data in files.items()}
    return sha256(json.dumps(hashes, sort_keys=True).encode()).hexdigest()[:12]
