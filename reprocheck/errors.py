"""The errors that a user is meant to see."""


class InputError(Exception):
    """A paper, repository or option cannot be used. The message is one line: the cause, then what to do."""


class NoSuchPathError(InputError):
    """A local path names nothing. That is a slip of the hand, so no partial audit is made."""
