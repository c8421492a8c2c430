"""A campaign manager for the terminal. Every Python name here is private: see docs/."""
