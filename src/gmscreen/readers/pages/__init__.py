"""Markdown pages as an adventure.

`outlines.outline` is cheap enough for every page, and `passages` reads what is opened.
`documents` makes Markdown of what `import` is given.
"""
