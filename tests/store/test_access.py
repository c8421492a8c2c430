"""A save keeps who may use a file."""

import errno
import os
import struct

import pytest

PIP = "characters/pip.toml"
ACL = "system.posix_acl_access"
# As Linux stores it: the owner and user 4321 may write, and the group and others have nothing.
ENTRIES = [(1, 6, -1), (2, 6, 4321), (4, 0, -1), (16, 6, -1), (32, 0, -1)]
SHARED = struct.pack("<I", 2) + b"".join(struct.pack("<HHi", *entry) for entry in ENTRIES)


def share(path, name=ACL):
    try:
        os.setxattr(path, name, SHARED)
    except (AttributeError, OSError):
        pytest.skip("this file system takes no POSIX ACLs")


def failing(number):
    def call(*_):
        raise OSError(number, os.strerror(number))

    return call


def test_an_acl_lasts_through_a_save_a_move_and_its_undo(sample):
    share(file := sample.root / PIP)
    os.setxattr(file, "user.colour", b"red")
    sample.do("damage pip 1")
    assert (os.getxattr(file, ACL), os.getxattr(file, "user.colour")) == (SHARED, b"red")
    sample.do("retire pip")
    assert os.getxattr(sample.root / "archive/pip.toml", ACL) == SHARED
    sample.do("undo")
    assert os.getxattr(file, ACL) == SHARED


def test_a_default_acl_is_for_its_own_folders_new_files_only(sample):
    share(sample.root / "characters", "system.posix_acl_default")
    sample.do("create Ada")
    assert os.getxattr(sample.root / "characters/ada.toml", ACL) == SHARED
    share(sample.root / ".gmscreen", "system.posix_acl_default")
    sample.do("damage pip 1")
    assert ACL not in os.listxattr(sample.root / PIP)


def test_an_acl_that_cannot_be_kept_is_named(sample, monkeypatch):
    share(sample.root / PIP)
    monkeypatch.setattr(os, "setxattr", failing(errno.EINVAL))
    assert "The ACL of pip.toml" in sample.refused("damage pip 1")


@pytest.mark.parametrize("number", [errno.EINVAL, errno.ENOTSUP])
def test_an_owner_that_cannot_be_kept_does_not_stop_play(sample, monkeypatch, number):
    (sample.root / PIP).chmod(0o640)
    monkeypatch.setattr(os, "fchown", failing(number))
    sample.do("damage pip 1")
    assert (sample.pool("pip")[0], (sample.root / PIP).stat().st_mode & 0o777) == (5, 0o640)


@pytest.mark.parametrize(("number", "full"), [(errno.EDQUOT, True), (errno.EIO, False)])
def test_only_a_full_disk_is_cured_by_space(sample, monkeypatch, number, full):
    monkeypatch.setattr(os, "write", failing(number))
    assert ("Free some space" in sample.refused("damage pip 1")) == full
