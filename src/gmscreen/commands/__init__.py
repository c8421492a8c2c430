"""The verbs that need the open campaign, its files or git, or that only report."""
