"""The ways gmscreen says no. Each carries a sentence with the cause and the cure."""

from typing import Self


class Refusal(Exception):
    """The request was understood and cannot be done. Nothing has changed.

    It is `overrulable` if --force would get past it. `about` is the argument at fault as the GM
    typed it, or the one piece of a comma list, so that a prompt can stop at that answer.
    """

    exit_status = 1

    def __init__(self, message: str = "", *, overrulable: bool = False, about: str = "") -> None:
        super().__init__(message)
        self.overrulable, self.about = overrulable, about

    def reworded(self, message: str) -> Self:
        """The same refusal in other words, for a caller that has a place or a cure to add."""
        # Not by __init__, to which a subclass may give other parameters.
        copy = type(self).__new__(type(self), message)
        vars(copy).update(vars(self))
        return copy


class Misuse(Refusal):
    """The command line itself is wrong."""

    exit_status = 2


class NoFight(Refusal):
    """It needs a fight, and none is running."""


class NeedsAnswer(Refusal):
    """It could be done with these parameters of the verb, for which a screen can ask."""

    def __init__(self, message: str, parameters: tuple[str, ...]) -> None:
        super().__init__(message)
        self.parameters = parameters


class BrokenFile(Refusal):
    """It needs a file that can't be read. `problem` is that file's, so that none is told twice."""

    def __init__(self, problem: object, cure: str = "", *, about: str = "") -> None:
        self.problem = str(problem)
        super().__init__(f"{problem} {cure}" if cure else self.problem, about=about)
