"""Shows which texts belong together, and how far to trust that.

report = textkin.analyze(df["answer"], labels=df[["region"]])
df["theme"] = report.labels
"""

import importlib
import os
import sys
from typing import TYPE_CHECKING

from . import _native
from ._native import InputError

if TYPE_CHECKING:
    from ._analysis import analyze, distances, load
    from ._estimator import TextClusters
    from ._report import Caution, Report
    from ._settings import Settings

__version__ = _native.VERSION
__all__ = [
    "Caution",
    "InputError",
    "Report",
    "Settings",
    "TextClusters",
    "analyze",
    "distances",
    "load",
]

# Files are read by child processes of the command. They get this very package, and
# nothing from the working folder.
_START = "import sys; sys.path.append(sys.argv.pop(1)); from textkin.__main__ import main; main()"
_native.set_program(
    "" if getattr(sys, "frozen", False) else sys.executable or "",
    ["-P", "-S", "-c", _START, os.path.dirname(os.path.dirname(__file__))],
)

if not TYPE_CHECKING:
    # Imported on first use, so that the command starts without NumPy or scikit-learn.
    _MODULES = {
        "Caution": "_report",
        "Report": "_report",
        "Settings": "_settings",
        "TextClusters": "_estimator",
    }

    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module 'textkin' has no attribute {name!r}")
        module = importlib.import_module(
            f".{_MODULES.get(name, '_analysis')}", __name__
        )
        return getattr(module, name)

    def __dir__():
        return [*__all__, "__version__"]
