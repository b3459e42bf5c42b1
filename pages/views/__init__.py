"""One teaching panel each. Pages, lessons and offline decks all call these same views."""
