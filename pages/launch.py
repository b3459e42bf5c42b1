"""The `treeline` command: Streamlit on the installed app.

treeline [FILE] [Streamlit's flags]
"""

import os
import runpy
import sys
from pathlib import Path

START_FILE = "TREELINE_START_FILE"  # the variable that tells the app
PUBLIC_FLAGS = [
    "--server.address=0.0.0.0",
    "--server.headless=true",
    "--server.maxMessageSize=16",  # MB, in place of 200: files come by a route of our own
    "--logger.hideWelcomeMessage=true",  # to write it, Streamlit asks a web service for our address
]


def _take_file(arguments: list[str]) -> Path | None:
    """The first word that is neither a flag nor a flag's value, as each of Streamlit's has one."""
    for at, word in enumerate(arguments):
        is_value = at > 0 and arguments[at - 1].startswith("--") and "=" not in arguments[at - 1]
        if not word.startswith("-") and not is_value:
            return Path(arguments.pop(at))
    return None


def main() -> None:
    app = Path(__file__).parents[1] / "app.py"
    is_public, arguments = os.environ.get("TREELINE_PUBLIC") == "1", sys.argv[1:]
    if file := _take_file(arguments):
        if is_public:
            sys.exit("treeline: with TREELINE_PUBLIC=1, every visitor would be shown that file")
        if not file.is_file():
            sys.exit(f"treeline: there is no file {file}")
        os.environ[START_FILE] = str(file.resolve())
    # Streamlit chooses its address before it loads the app, so this half of the switch is here.
    sys.argv = ["streamlit", "run", str(app), *(PUBLIC_FLAGS if is_public else []), *arguments]
    runpy.run_module("streamlit", run_name="__main__")


if __name__ == "__main__":
    main()
