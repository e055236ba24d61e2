"""Compiles a site's Python, and tries it. It runs under Pyodide, whose bytecode a browser needs.

It is run as a script, with the site's files in place, and leaves its results in `/out`.
"""

import json
import marshal
import sys
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

# Of the standard library: what needs a terminal, a socket or a process, is for working on Python,
# or stands in for a module that Pyodide has in C.
_UNUSED = """
_aix_support _android_support _osx_support _pydatetime _pydecimal _pyio _pyrepl bdb cProfile
compileall concurrent/interpreters ctypes/macholib dbm doctest ftplib http/cookiejar http/server
imaplib logging/config logging/handlers mailbox modulefinder multiprocessing optparse pdb
pickletools plistlib poplib profile pstats pyclbr pydoc smtplib socketserver tabnanny trace.py
unittest wsgiref xmlrpc zipapp
""".split()


def main() -> None:
    zstd, library = import_module("compression.zstd"), next(it for it in sys.path if ".zip" in it)
    to_start = _imported_from(library)
    plan = json.loads(Path("/plan.json").read_bytes())
    paths = [*map(_compile_in_place, plan["compile"]), *plan["keep"]]
    files = {path: Path(path).read_bytes() for path in paths}
    out = Path("/out")
    out.mkdir()

    from ludo_kit.errors import LudoKitError
    from ludo_kit.export.in_browser import prepare_responses

    try:
        (out / "answers.json").write_text(json.dumps(prepare_responses()))
    except LudoKitError as error:
        (out / "error").write_text(str(error))
        return
    first, rest = _split(library, to_start)
    first["unpacking.pyc"] = _bytecode(Path("/unpacking.py").read_bytes(), "unpacking.py")
    (out / "start.zip").write_bytes(_zipped(first, ZIP_DEFLATED))
    files[library] = _zipped(rest, ZIP_STORED)
    effort = zstd.CompressionParameter
    options = {effort.compression_level: 13, effort.window_log: 24}
    (out / "packed.bin").write_bytes(zstd.compress(marshal.dumps(files), options=options))


def _imported_from(library: str) -> set[str]:
    files = (str(getattr(module, "__file__", "")) for module in list(sys.modules.values()))
    return {file.removeprefix(f"{library}/") for file in files if file.startswith(library)}


def _bytecode(source: bytes, path: str) -> bytes:
    """Only ludo-kit and Pyodide read their own docstrings."""
    is_whole = "ludo_kit" in path or "pyodide" in path
    code = compile(source, path, "exec", dont_inherit=True, optimize=0 if is_whole else 2)
    return MAGIC_NUMBER + bytes(12) + marshal.dumps(code)


def _compile_in_place(path: str) -> str:
    Path(f"{path}c").write_bytes(_bytecode(Path(path).read_bytes(), path))
    Path(path).unlink()
    return f"{path}c"


def _split(library: str, to_start: set[str]) -> tuple[dict[str, bytes], dict[str, bytes]]:
    """The modules that start Python, and the others.

    Bytecode is half as large again as source, so only what has been imported is compiled.
    """
    imported, first, rest = _imported_from(library), dict[str, bytes](), dict[str, bytes]()
    with ZipFile(library) as whole:
        for name in whole.namelist():
            if name in imported:
                code = _bytecode(whole.read(name), f"{library}/{name}")
                (first if name in to_start else rest)[f"{name}c"] = code
            elif not name.startswith(tuple(_UNUSED)):
                rest[name] = whole.read(name)
    return first, rest


def _zipped(files: dict[str, bytes], method: int) -> bytes:
    data = BytesIO()
    with ZipFile(data, "w") as archive:
        for name, content in files.items():
            archive.writestr(ZipInfo(name), content, method)
    return data.getvalue()


if __name__ == "__main__":
    main()
