"""The two ways gmscreen says no. Each carries a sentence with the cause and the cure."""


class Refusal(Exception):
    """The request was understood and cannot be done. Nothing has changed."""

    exit_status = 1


class Misuse(Refusal):
    """The command line itself is wrong."""

    exit_status = 2
