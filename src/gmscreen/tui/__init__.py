"""The screens.

Textual runs the terminal. What is on it is drawn by plain objects that take one key at a time,
so keys that arrive in a burst do what they do typed slowly, and only changed lines are sent.
"""
