"""What stands in for a sign that the output's encoding lacks. Each takes one cell, as it does."""

STAND_INS = str.maketrans(
    dict.fromkeys("─▔‐‒–—−", "-")
    | dict.fromkeys("│┃▏▎▍▌▋▊▉", "|")
    | dict.fromkeys("█■▄▅▆▇", "#")
    | dict.fromkeys("▁▂▃", "_")
    | dict.fromkeys("·░", ".")
    | dict.fromkeys("▶›→", ">")
    | dict.fromkeys("•●", "*")
    | {"○": "o", "✓": "v"}
    | dict.fromkeys("‘’", "'")
    | dict.fromkeys("“”", '"')
    | dict.fromkeys("…±", "~")
    | dict.fromkeys("┌┐└┘┼", "+")
    | {"╌": ".", "╎": ":", "◀": "<", "•": "*", "✓": "x"}
    | {"←": "<", "↑": "^", "↓": "v", "×": "x", "÷": "/", "○": "o", "●": "@"}
)
