"""A bucket of S3, or of a server that speaks its protocol."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from typing import TYPE_CHECKING

import boto3
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError

from lutsweep.settings import S3
from lutsweep.storage import StorageUnavailableError

if TYPE_CHECKING:
    from mypy_boto3_s3 import S3Client


@dataclass(frozen=True)
class Bucket:
    s3: S3

    def __str__(self) -> str:
        return f"s3://{self.s3.bucket}/{self._key('')}"

    def read(self, name: str) -> bytes:
        with self._client() as client:
            return client.get_object(Bucket=self.s3.bucket, Key=self._key(name))["Body"].read()

    def write(self, name: str, content: bytes) -> None:
        with self._client() as client:
            client.put_object(Bucket=self.s3.bucket, Key=self._key(name), Body=content)

    def renew(self, name: str) -> bool:
        return False

    def written_at(self, name: str) -> datetime:
        with self._client() as client:
            return client.head_object(Bucket=self.s3.bucket, Key=self._key(name))["LastModified"]

    def delete(self, name: str) -> None:
        with self._client() as client:
            client.delete_object(Bucket=self.s3.bucket, Key=self._key(name))

    def entries(self) -> Iterator[tuple[str, int, datetime]]:
        prefix = self._key("")
        with self._client() as client:
            pages = client.get_paginator("list_objects_v2")
            for page in pages.paginate(Bucket=self.s3.bucket, Prefix=prefix):
                for entry in page.get("Contents", []):
                    yield entry["Key"].removeprefix(prefix), entry["Size"], entry["LastModified"]

    def _key(self, name: str) -> str:
        return f"{self.s3.prefix.strip('/')}/{name}".removeprefix("/")

    @contextmanager
    def _client(self) -> Iterator["S3Client"]:
        try:
            yield _connect(self.s3, os.getpid())
        except (BotoCoreError, ClientError) as error:
            code = error.response["Error"].get("Code") if isinstance(error, ClientError) else None
            if code in ("NoSuchKey", "404"):
                raise FileNotFoundError(error) from error
            raise StorageUnavailableError(f"The bucket {self} failed: {error}") from error


@cache
def _connect(s3: S3, process: int) -> "S3Client":
    """One for each process: a forked one must not share its parent's connections."""
    # With keys of its own, boto3 asks neither files nor a cloud's metadata service for any.
    session = boto3.Session(s3.access_key, s3.secret_key.get_secret_value(), region_name=s3.region)
    config = Config(
        connect_timeout=5,
        read_timeout=30,
        retries={"mode": "standard", "total_max_attempts": 4},
        defaults_mode="legacy",  # type: ignore[arg-type]  # the stubs have it as a bool
        # Many other servers lack Amazon's newer checksums, and every read is hashed anyway.
        request_checksum_calculation="when_required",
        response_checksum_validation="when_required",
    )
    return session.client("s3", endpoint_url=str(s3.endpoint), config=config)
