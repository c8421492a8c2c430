"""Talks to git, through the git program."""
