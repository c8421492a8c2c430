"""The Textual app. Screens show what `UIState` holds, and hand commands to the `Runner`."""
