"""Monsters' statistics, in any layout."""
