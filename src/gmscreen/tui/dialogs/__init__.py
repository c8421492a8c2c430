"""What takes the keys for a moment: prompts, forms, the command line, lists and reports."""
