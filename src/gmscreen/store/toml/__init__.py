"""Reads, edits and merges TOML text, keeping what a person wrote around the data."""
