import hashlib
import json


def digest_bytes(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def digest_data(data: object) -> str:
    return digest_bytes(json.dumps(data, sort_keys=True).encode())
