"""A campaign folder: reading it, locating its errors, and changing it safely."""
