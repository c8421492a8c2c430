"""Scores the readers against a folder of published files, some of which have answer keys."""
