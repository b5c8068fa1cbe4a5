"""The artifact store behaves the same wherever its files are."""

from datetime import UTC, datetime, timedelta

import pytest
from s3_server import bucket_on

from lutsweep.artifacts import ArtifactLostError, ArtifactStore
from lutsweep.settings import S3, Settings
from lutsweep.storage import StorageUnavailableError

HOUR = timedelta(hours=1)


@pytest.fixture(scope="module")
def bucket():
    with bucket_on("127.0.0.1") as fields:
        yield fields


@pytest.fixture(params=["folder", "bucket"])
def store(request, tmp_path, bucket):
    s3 = S3(**bucket, prefix=tmp_path.name) if request.param == "bucket" else None
    return ArtifactStore.of(Settings(home=tmp_path, s3=s3))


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


def test_a_wrong_bucket_is_an_outage_and_not_a_lost_file(bucket):
    store = ArtifactStore.of(Settings(s3=S3(**bucket | {"bucket": "misspelt"})))
    with pytest.raises(StorageUnavailableError, match="NoSuchBucket"):
        store.get("0" * 64)
