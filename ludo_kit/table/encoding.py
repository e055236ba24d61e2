"""The short forms in which the table names or shows a value."""

from hashlib import sha256
from io import BytesIO


def digest(value: object) -> str:
    """16 hex digits that stand for a plain value. Stored files are named by them."""
    return sha256(ascii(value).encode()).hexdigest()[:16]


def qr_code(url: str) -> str:
    """The code as SVG."""
    import segno  # which is slow to import, and which most games never need

    code = BytesIO()
    segno.make_qr(url).save(code, kind="svg", light="#fff", omitsize=True)
    return code.getvalue().decode()
