"""The players' web page and the sheets to print. It lies below the verbs, so it can run none."""
