"""A module for each screen. Each is imported when it is first shown."""
