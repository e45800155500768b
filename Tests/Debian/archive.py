"""usage: archive.py BINARY ARCHIVE RELEASE...

Serves a feed and the archive over HTTPS on this machine, and runs archive.sh on a bare Debian of each release.
"""
import http.server
import os
import shutil
import ssl
import subprocess
import sys
import threading
from pathlib import Path

import yaml

binary, archive, *releases = sys.argv[1:]
given = Path(".build/archive-test")
shutil.rmtree(given, ignore_errors=True)
given.mkdir()

FEED = b"""<rss><channel><title>Ann's bookshelf: all</title>
<item><book_id>1</book_id><title>Salt Road</title><author_name>Mara Quill</author_name></item>
<item><book_id>2</book_id><title>Zqdiary</title><author_name>Bo Chen</author_name><user_shelves>private</user_shelves></item>
</channel></rss>"""


class Server(http.server.BaseHTTPRequestHandler):
    """Has the feed and the archive. As Open Library, it knows no book."""

    def do_GET(self):
        if self.path == "/archive":
            body = Path(archive).read_bytes()
        elif "list_rss" in self.path:
            body = FEED
        else:
            body = b'{"numFound": 0, "docs": []}'
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


def start_server():
    subprocess.run(["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=127.0.0.1", "-addext",
                    "subjectAltName=IP:127.0.0.1", "-keyout", given / "key", "-out", given / "certificate"],
                   check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(given / "certificate", given / "key")
    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), Server)
    server.socket = context.wrap_socket(server.socket, server_side=True)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    (given / "address").write_text(f"https://127.0.0.1:{server.server_port}")


def write_commands_of_workflow():
    steps = yaml.safe_load(Path("samples/scheduling/publish.yml").read_text())["jobs"]["publish"]["steps"]
    (given / "workflow.sh").write_text("\n".join(step["run"] for step in steps if "run" in step))


def make_pictures_to_compare():
    environment = dict(os.environ, SHELFIE_OFFLINE="1", SHELFIE_CATALOG=str(given / "catalog.db"))
    for command in [["run", *sorted(Path("samples/books").iterdir()), "--covers", "samples/covers", "--out", given / "shelf"],
                    ["year", "2023", "--out", given / "year"]]:
        subprocess.run([binary, *command, "--quiet", "--no-config"], env=environment, check=True)


start_server()
write_commands_of_workflow()
make_pictures_to_compare()
for release in releases:
    subprocess.run(["Tests/Debian/bare.sh", release, "Tests/Debian/archive.sh", archive, given], check=True)
