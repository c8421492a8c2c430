"""The `gmscreen` program."""
