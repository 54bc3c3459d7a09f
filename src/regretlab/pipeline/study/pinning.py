"""A requirement that installs this very regretlab on someone else's machine.

regretlab is on no package index, so its bare name could install a stranger's code.
"""

import base64
import hashlib
import io
import json
import zipfile
from importlib import metadata
from typing import Any

from regretlab.core.sources import PACKAGE
from regretlab.pipeline.study.bundle import workflow_folder

_BUNDLED = ("Snakefile", "workflow", "profiles", "config")
"""What the build copies from a checkout into the package."""


def pinned_requirement() -> tuple[str, dict[str, bytes]]:
    """A line of requirements.txt, and the files that must stand beside it."""
    installed = metadata.distribution(PACKAGE.name)
    if address := lasting_address(json.loads(installed.read_text("direct_url.json") or "{}")):
        return f"{PACKAGE.name} @ {address}", {}
    path = f"vendor/{PACKAGE.name}-{installed.version}-py3-none-any.whl"
    return f"./{path}", {path: _as_wheel(installed)}


def lasting_address(origin: dict[str, Any]) -> str | None:
    """From pip's direct_url.json: a commit, or an archive with its digest. None if it is local."""
    url = origin.get("url", "file:")
    if url.startswith("file:"):
        return None
    inside = [f"subdirectory={origin['subdirectory']}"] if "subdirectory" in origin else []
    if source := origin.get("vcs_info"):
        return "#".join([f"{source['vcs']}+{url}@{source['commit_id']}", *inside])
    if digest := origin.get("archive_info", {}).get("hashes", {}).get("sha256"):
        return "&".join([f"{url}#sha256={digest}", *inside])
    return None


def _as_wheel(installed: metadata.Distribution) -> bytes:
    """The files that are running. A checkout may have edits, and a wheel may be gone by now."""
    roots = {PACKAGE.name: PACKAGE}
    if not workflow_folder().is_relative_to(PACKAGE):
        bundled = f"{PACKAGE.name}/pipeline/bundled"
        roots |= {f"{bundled}/{name}": workflow_folder() / name for name in _BUNDLED}
    files = {
        f"{place}/{path.relative_to(root)}".removesuffix("/."): path.read_bytes()
        for place, root in roots.items()
        for path in (root, *sorted(root.rglob("*")))
        if path.is_file()
        and not any(part.startswith((".", "__pycache__")) for part in path.relative_to(root).parts)
    }
    about = f"{PACKAGE.name}-{installed.version}.dist-info"
    for name in ("METADATA", "WHEEL", "entry_points.txt", "licenses/LICENSE"):
        files[f"{about}/{name}"] = (installed.read_text(name) or "").encode()
    record = [f"{name},sha256={_digest(data)},{len(data)}\n" for name, data in files.items()]
    files[f"{about}/RECORD"] = "".join([*record, f"{about}/RECORD,,\n"]).encode()
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as wheel:
        for name, data in files.items():
            wheel.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def _digest(data: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")
