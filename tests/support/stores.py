"""An S3-compatible server on loopback: moto's, in a process of its own.

Run as a module, it prints its port, logs each request, and refuses any key but `KEY`.
"""

import contextlib
import os
import subprocess
import sys
from pathlib import Path

from tests.support.clusters import kill

KEY, SECRET = "DUMMYKEYFORTESTS", "dummy-secret-for-tests"
_REFUSAL = "<Error><Code>InvalidAccessKeyId</Code><Message>Unknown: {}</Message></Error>"


class Store:
    def __init__(self, port, log):
        import s3fs

        self._log, endpoint = log, f"http://127.0.0.1:{port}"
        # Nothing but the server may be reached, whatever this machine has configured.
        self.env = {
            "AWS_ENDPOINT_URL": endpoint,
            "AWS_ENDPOINT_URL_S3": endpoint,
            "AWS_ACCESS_KEY_ID": KEY,
            "AWS_SECRET_ACCESS_KEY": SECRET,
            "AWS_DEFAULT_REGION": "us-east-1",
            "AWS_EC2_METADATA_DISABLED": "true",
            "AWS_CONFIG_FILE": os.devnull,
            "AWS_SHARED_CREDENTIALS_FILE": os.devnull,
            "NO_PROXY": "127.0.0.1",
            "no_proxy": "127.0.0.1",
        }
        self.fs = s3fs.S3FileSystem(
            key=KEY, secret=SECRET, endpoint_url=endpoint, use_listings_cache=False
        )

    def upload(self, study, bucket):
        """Make a bucket that holds the study's pages file and reports."""
        self.fs.mkdir(bucket)
        files = [study.pages, *study.reports.iterdir()]
        names = (f"{bucket}/{file.relative_to(study.folder).as_posix()}" for file in files)
        self.fs.pipe(dict(zip(names, map(Path.read_bytes, files), strict=True)), batch_size=8)

    @contextlib.contextmanager
    def recording(self):
        """A list that, afterwards, holds the requests made meanwhile."""
        requests, before = [], len(self._log.read_text().splitlines())
        yield requests
        requests += self._log.read_text().splitlines()[before:]


@contextlib.contextmanager
def serving(folder):
    log = Path(folder) / "requests.log"
    command = [sys.executable, "-m", __name__, log]
    quiet = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, cwd=Path(__file__).parents[2], **quiet) as server:
        try:
            yield Store(int(server.stdout.readline()), log)
        finally:
            kill(server)


def _serve(log):
    from moto.server import create_backend_app
    from werkzeug.serving import make_server

    s3 = create_backend_app("s3")

    def app(request, respond):
        print(request["REQUEST_METHOD"], request["RAW_URI"], file=log, flush=True)
        if f"={KEY}/" in (signature := request.get("HTTP_AUTHORIZATION", "")):
            return s3(request, respond)
        respond("403 Forbidden", [("Content-Type", "application/xml")])
        return [] if request["REQUEST_METHOD"] == "HEAD" else [_REFUSAL.format(signature).encode()]

    server = make_server("127.0.0.1", 0, app, threaded=True)
    print(server.port, flush=True)
    server.serve_forever()


if __name__ == "__main__":
    with Path(sys.argv[1]).open("w") as stream:
        _serve(stream)
