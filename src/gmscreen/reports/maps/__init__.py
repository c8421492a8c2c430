"""A place's rooms and exits as a picture."""
