"""Who may use a file. A save makes a new one, which must be given what the old one had."""

import errno
import os
import sys
from contextlib import suppress
from pathlib import Path

from gmscreen.errors import Refusal

_ACL, _DEFAULT_ACL = "system.posix_acl_access", "system.posix_acl_default"
# Not the rest of `security.`, where a checksum of the old content may be kept.
_ALSO_KEPT = ("user.", "security.selinux", "system.nfs4_acl")


def acl_of(file: Path) -> bytes | None:
    return _attributes(file).get(_ACL)


def copy(handle: int, file: Path, status: os.stat_result) -> None:
    """Gives an open file the group, extended attributes, mode and owner of another."""
    # Only root may give a file away, but any member of its group may keep that. A container, a
    # quota or the file system may forbid either, which is no reason to stop play.
    with suppress(OSError):
        os.fchown(handle, -1, status.st_gid)
    attributes = _attributes(file)
    for name, value in attributes.items():
        if sys.platform == "linux" and name.startswith(_ALSO_KEPT):
            with suppress(OSError):
                os.setxattr(handle, name, value)
    _set_acl(handle, attributes.get(_ACL), file)
    _set_mode(handle, status.st_mode)
    # Last, since only its owner may do the rest.
    with suppress(OSError):
        os.fchown(handle, status.st_uid, -1)


def grant(handle: int, file: Path, mode: int | None, acl: bytes | None) -> None:
    """For an open file that will become `file`, which is new: as given, or as its folder says."""
    if mode is not None:
        _set_acl(handle, acl, file)
        _set_mode(handle, mode)
    elif inherited := _attributes(file.parent).get(_DEFAULT_ACL):
        _set_acl(handle, inherited, file)
        _set_mode(handle, os.fstat(handle).st_mode & 0o666)


def _attributes(path: Path) -> dict[str, bytes]:
    found: dict[str, bytes] = {}
    if sys.platform == "linux":
        with suppress(OSError):
            for name in os.listxattr(path, follow_symlinks=False):
                with suppress(OSError):
                    found[name] = os.getxattr(path, name, follow_symlinks=False)
    return found


def _set_acl(handle: int, acl: bytes | None, file: Path) -> None:
    if sys.platform == "linux":
        try:
            if acl:
                os.setxattr(handle, _ACL, acl)
            elif _ACL in os.listxattr(handle):
                # It came from the folder in which the file is being written.
                os.removexattr(handle, _ACL)
        except OSError as error:
            if error.errno in (errno.EINVAL, errno.EPERM):
                cause = f"The ACL of {file.name} can't be kept ({error.strerror})"
                cure = "See whom it names with `getfacl`, or remove it with `setfacl -b`."
                raise Refusal(f"{cause}, so nothing has changed. {cure}") from None
            if error.errno != errno.ENOTSUP:
                raise


def _set_mode(handle: int, mode: int) -> None:
    # A file system that gives all files one mode may refuse even that one.
    if (os.fstat(handle).st_mode ^ mode) & 0o777:
        os.fchmod(handle, mode & 0o777)
