"""The artifact store behaves the same wherever its files are."""

from datetime import UTC, datetime, timedelta

import pytest

from lutsweep.artifacts import ArtifactLostError, ArtifactStore

HOUR = timedelta(hours=1)


@pytest.fixture
def store(tmp_path):
    return ArtifactStore(tmp_path / "artifacts")


@pytest.mark.parametrize("damage", [b"", b"not gzip", b"\x1f\x8b\x08" + bytes(20)])
def test_a_damaged_file_is_lost_until_it_is_put_again(store, damage):
    digest = store.put(b"netlist")
    store.storage.write(f"{digest[:2]}/{digest}.gz", damage)
    with pytest.raises(ArtifactLostError):
        store.get(digest)
    assert store.get(store.put(b"netlist")) == b"netlist"


def test_only_artifacts_are_listed_and_only_old_ones_deleted(store):
    assert list(store.listing()) == []
    digest, now = store.put(b"log"), datetime.now(UTC)
    store.storage.write("ab/notes.txt", b"a stray")
    (stored,) = store.listing()
    assert (stored.digest, abs(stored.written_at - now) < HOUR) == (digest, True)
    assert not store.delete(digest, unless_written_after=now - HOUR)
    assert store.delete(digest, unless_written_after=now + HOUR)
    assert not store.delete(digest, unless_written_after=now + HOUR)
    assert not store.holds(digest)
