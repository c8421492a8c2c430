"""Party, Character, Combat and Downtime, and the screen before there is a campaign."""
