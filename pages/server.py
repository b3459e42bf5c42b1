"""What a server process does once, in the background, as it starts."""

import gc
import importlib
import math

from starlette.formparsers import MultiPartParser
from streamlit import config

from core.limits import LIMITS, MEGABYTE
from core.warmup import warm_up
from pages.screens.frame import SCREENS
from pages.state.engine import compiling


def prepare_process() -> None:
    # Starlette would put an upload of over 1 MB in a temporary file. 0 keeps it in memory.
    MultiPartParser.spool_max_size = 0
    config.set_option("server.maxUploadSize", math.ceil(LIMITS.file_bytes / MEGABYTE))
    compiling.set()
    warm_up()
    compiling.clear()
    for name in SCREENS:
        importlib.import_module(f"pages.screens.{name}")
    # All that is loaded by now stays for good. Left in view, it makes every full collection slow.
    gc.collect()
    gc.freeze()
