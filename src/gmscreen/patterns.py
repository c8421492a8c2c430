"""Regular expressions that cost nothing until they are used."""

import re
from typing import Any, cast


class _Lazy:
    def __init__(self, pattern: str, flags: int) -> None:
        self.pattern, self._flags = pattern, flags

    def __getattr__(self, name: str) -> Any:
        # Kept, so that the next call goes straight to the compiled pattern.
        found = vars(self)[name] = getattr(re.compile(self.pattern, self._flags), name)
        return found


def lazy_pattern(pattern: str, flags: int = 0) -> re.Pattern[str]:
    """`re.compile` for a module that every start imports. Use its methods, and not `re`'s."""
    return cast(re.Pattern[str], _Lazy(pattern, flags))
