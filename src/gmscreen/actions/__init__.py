"""What a GM can do in every game, by topic. Each action is pure."""
