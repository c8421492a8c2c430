"""What GMs already have, read into records: text in, Structs out, and no I/O."""
