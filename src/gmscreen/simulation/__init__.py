"""The real rules, run on a copy: previews, chances and forecasts."""
