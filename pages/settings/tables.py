"""Which table is on show, and the choices made about it."""

from core.tables.catalogue import CATALOGUE
from pages.settings.kinds import Choice, Pick

OWN = "own"  # the visitor's table, which stays in their session
DATA: Choice[str] = Choice("data", "loan", (*CATALOGUE, OWN), look="menu")
TARGET = Pick("target", 0, follows=(DATA.id,))

# The settings that shape the dataset. What depends on its rows or columns `follows=DATASET`.
DATASET = (DATA.id, TARGET.id)
