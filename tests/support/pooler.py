"""A real PgBouncer on loopback, as hosts run it: in transaction mode, and only with TLS."""

import asyncio
import os
import shutil
import socket
import subprocess
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import make_url

# Each transaction finds its session wiped, so relying on one fails every time, and not by chance.
SETTINGS = """
[databases]
* = host={server.host} port={port_of_server}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = scram-sha-256
auth_file = users
pool_mode = transaction
default_pool_size = 3
server_reset_query_always = 1
client_tls_sslmode = require
client_tls_key_file = key
client_tls_cert_file = certificate
"""
SELF_SIGNED = (
    "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=pooler"
    " -keyout key -out certificate"
)


@asynccontextmanager
async def pooler(program, url):
    """Yields the URL of the same database, through the pooler."""
    server = make_url(url)
    with TemporaryDirectory() as folder:
        port, user = _set_up(Path(folder), server)
        process = await asyncio.create_subprocess_exec(program, "--quiet", "settings", cwd=folder, user=user)
        try:
            while not _listening(port):
                assert process.returncode is None, "PgBouncer did not start"
                await asyncio.sleep(0.02)
            yield server.set(host="127.0.0.1", port=port).render_as_string(hide_password=False)
        finally:
            if process.returncode is None:
                process.kill()
            await process.wait()


def _set_up(folder, server):
    with socket.create_server(("127.0.0.1", 0)) as unused:
        port = unused.getsockname()[1]
    settings = SETTINGS.format(server=server, port_of_server=server.port or 5432, port=port)
    (folder / "settings").write_text(settings)
    (folder / "users").write_text(f'"{server.username}" "{server.password}"\n')
    subprocess.run(SELF_SIGNED.split(), cwd=folder, check=True, capture_output=True)
    if os.getuid() != 0:
        return port, None
    # PgBouncer refuses to run as root.
    for path in (folder, *folder.iterdir()):
        shutil.chown(path, "nobody")
    return port, "nobody"


def _listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
