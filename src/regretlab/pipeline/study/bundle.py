"""Where the workflow's own files are."""

from pathlib import Path

from regretlab.core.sources import PACKAGE


def workflow_folder() -> Path:
    """The folder of the Snakefile: inside the package in a wheel, else the checkout's root."""
    packaged = PACKAGE / "pipeline" / "bundled"
    return packaged if (packaged / "Snakefile").exists() else PACKAGE.parents[1]


SNAKEFILE = str(workflow_folder() / "Snakefile")
"""The path of regretlab's Snakefile, for the `module` statement of another workflow."""
