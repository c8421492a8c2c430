"""Where the rules and the sample campaigns are."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel carries them inside the package; a checkout keeps them at the top.
_HOME = _PACKAGE if (_PACKAGE / "rules").is_dir() else _PACKAGE.parents[1]

RULES = _HOME / "rules"
SAMPLES = _HOME / "campaigns"
