"""Settings that hold on every page."""

from pages.settings.kinds import Choice, Flag
from pages.text import LANGUAGES

LANGUAGE: Choice[str] = Choice("lang", "en", LANGUAGES)
PRESENTING = Flag("present", False)
