"""The errors that a user is meant to see."""

import errno
import os
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pydantic import ValidationError

_NO_SPACE = (errno.ENOSPC, errno.EDQUOT)


class InputError(Exception):
    """A paper, repository or option cannot be used. The message is one line: the cause, then what to do."""


class NoSuchPathError(InputError):
    """A local path names nothing. That is a slip of the hand, so no partial audit is made."""


def is_out_of_space(failure: BaseException | str) -> bool:
    """Whether a disk or a quota was full. A message, ours or git's, tells by the system's own words."""
    if isinstance(failure, OSError):
        return failure.errno in _NO_SPACE
    return any(os.strerror(number) in str(failure) for number in _NO_SPACE)


def first_fault(error: "ValidationError", whole: str = "top level") -> str:
    """Such as "metadata.tier: Field required". `whole` names the place of a fault that is in no field."""
    fault = error.errors()[0]
    return f"{'.'.join(map(str, fault['loc'])) or whole}: {fault['msg']}"
