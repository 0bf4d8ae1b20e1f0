"""A real S3 server on loopback: SeaweedFS."""

import random
import shutil
import socket
import subprocess
import time
import uuid
from contextlib import ExitStack, suppress

import boto3
import pytest
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError

from tests.support.commands import environment

KEYS = {"AWS_ACCESS_KEY_ID": "test", "AWS_SECRET_ACCESS_KEY": "testtest"}
_PORT_FLAGS = [
    f"-{service}.port{protocol}" for service in ("s3", "master", "volume", "filer") for protocol in ("", ".grpc")
]


def free_ports(count):
    """Below the range that the system hands to other tests' sockets, so that they stay free for a moment."""
    ports = []
    with ExitStack() as held:
        while len(ports) < count:
            probe, port = held.enter_context(socket.socket()), random.SystemRandom().randrange(12_000, 22_000)
            with suppress(OSError):
                probe.bind(("127.0.0.1", port))
                ports.append(port)
    return ports


class S3Server:
    def __init__(self, folder):
        if not shutil.which("weed"):
            pytest.skip("SeaweedFS (`weed`) is not on PATH")
        ports = free_ports(len(_PORT_FLAGS))
        self.endpoint = f"http://127.0.0.1:{ports[0]}"
        self.env = KEYS | {"AWS_ENDPOINT_URL": self.endpoint, "AWS_DEFAULT_REGION": "us-east-1"}
        command = [
            *("weed", "server", "-s3", "-dir=.", "-ip=127.0.0.1", "-ip.bind=127.0.0.1", "-master.telemetry=false"),
            *("-s3.port.iceberg=0", "-s3.localSocket=s3.sock", "-filer.localSocket=filer.sock"),
            *("-volume.max=500", "-master.volumeSizeLimitMB=16"),
            *(f"{flag}={port}" for flag, port in zip(_PORT_FLAGS, ports, strict=True)),
        ]
        self._log = folder / "weed.log"
        with self._log.open("wb") as log:
            self._process = subprocess.Popen(command, cwd=folder, env=environment(**KEYS), stdout=log, stderr=log)
        self.client = boto3.Session().client(
            "s3",
            endpoint_url=self.endpoint,
            region_name="us-east-1",
            aws_access_key_id=KEYS["AWS_ACCESS_KEY_ID"],
            aws_secret_access_key=KEYS["AWS_SECRET_ACCESS_KEY"],
            config=Config(retries={"total_max_attempts": 1}),
        )
        try:
            self._wait_until_it_stores()
        except BaseException:
            self.close()
            raise

    def _wait_until_it_stores(self):
        deadline = time.monotonic() + 120
        while self._process.poll() is None and time.monotonic() < deadline:
            with suppress(BotoCoreError, ClientError):
                self.client.put_object(Bucket=self.bucket(), Key="ready", Body=b"yes")
                return
            time.sleep(0.2)
        raise RuntimeError(f"SeaweedFS did not start:\n{self._log.read_text()[-2000:]}")

    def bucket(self):
        name = f"test-{uuid.uuid4().hex[:12]}"
        self.client.create_bucket(Bucket=name)
        return name

    def objects(self, bucket, prefix=""):
        """Each object's bytes, by its key."""
        pages = self.client.get_paginator("list_objects_v2").paginate(Bucket=bucket, Prefix=prefix)
        keys = [entry["Key"] for page in pages for entry in page.get("Contents", ())]
        return {key: self.client.get_object(Bucket=bucket, Key=key)["Body"].read() for key in keys}

    def close(self):
        self._process.kill()
        self._process.wait()
