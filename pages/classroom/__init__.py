"""Lessons and offline decks. Both are made of the views that the pages show."""
