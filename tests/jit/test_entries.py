import os

import pytest

from regretlab.jit.entries import read_entry, write_entry

PAYLOAD = bytes(range(64))


@pytest.fixture
def entry(tmp_path):
    write_entry(path := tmp_path / "cache/entry", PAYLOAD)
    assert read_entry(path) == PAYLOAD
    return path


def test_every_damaged_byte_is_noticed_and_the_entry_can_be_written_again(entry):
    whole = entry.read_bytes()
    for place in range(len(whole)):
        entry.write_bytes(whole[:place] + bytes([whole[place] ^ 1]) + whole[place + 1 :])
        assert read_entry(entry) is None
    write_entry(entry, PAYLOAD)
    assert read_entry(entry) == PAYLOAD
    assert read_entry(entry.rename(entry.with_name("another"))) is None


@pytest.mark.parametrize("mode", [0o620, 0o602])
def test_nothing_that_others_can_write_is_read(entry, mode):
    entry.chmod(mode)
    assert read_entry(entry) is None
    entry.chmod(0o600)
    entry.parent.chmod(mode | 0o100)
    assert read_entry(entry) is None
    write_entry(entry, b"mine")
    assert read_entry(entry) == b"mine"
    (entry.parent / f"user-{os.geteuid()}").chmod(mode | 0o100)
    assert read_entry(entry) is None


def test_another_users_entry_a_link_and_a_pipe_are_not_read(entry, tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(os, "geteuid", lambda: entry.stat().st_uid + 1)
        assert read_entry(entry) is None
    entry.symlink_to(entry.rename(tmp_path / "entry"))
    assert read_entry(entry) is None
    entry.unlink()
    os.mkfifo(entry)
    assert read_entry(entry) is None


def test_a_generous_umask_does_not_open_the_cache(tmp_path):
    before = os.umask(0)
    try:
        write_entry(path := tmp_path / "cache/entry", PAYLOAD)
    finally:
        os.umask(before)
    assert path.stat().st_mode & 0o777 == 0o600 and read_entry(path) == PAYLOAD
