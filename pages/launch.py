"""The `treeline` command: Streamlit on the installed app, with any flags passed on."""

import sys
from pathlib import Path

from streamlit.web import cli


def main() -> None:
    app = Path(__file__).parents[1] / "app.py"
    sys.argv = ["streamlit", "run", str(app), *sys.argv[1:]]
    cli.main(prog_name="streamlit")
