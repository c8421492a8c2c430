"""What every game is built from: the protocol, sheets, scenes, turns and time."""
