"""The `treeline` command: Streamlit on the installed app, with any flags passed on."""

import os
import sys
from pathlib import Path

from streamlit.web import cli

PUBLIC_FLAGS = [
    "--server.address=0.0.0.0",
    "--server.headless=true",
    "--logger.hideWelcomeMessage=true",  # to write it, Streamlit asks a web service for our address
]


def main() -> None:
    app = Path(__file__).parents[1] / "app.py"
    # Streamlit chooses its address before it loads the app, so this half of the switch is here.
    flags = PUBLIC_FLAGS if os.environ.get("TREELINE_PUBLIC") == "1" else []
    sys.argv = ["streamlit", "run", str(app), *flags, *sys.argv[1:]]
    cli.main(prog_name="streamlit")


if __name__ == "__main__":
    main()
