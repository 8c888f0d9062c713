import ipaddress
import socket

import pytest


def pytest_collection_modifyitems(items):
    """The slowest folders first, so that no worker is left with one at the end."""
    slow = ["process", "gateway", "cli", "operations", "cogs"]
    items.sort(key=lambda item: [folder not in item.path.parts for folder in slow])


@pytest.fixture(autouse=True)
def only_loopback(monkeypatch):
    """No test may reach the real Discord, or anything else beyond this machine."""
    resolve, connect = socket.getaddrinfo, socket.socket.connect

    def check(host):
        try:
            local = host in (None, "localhost") or ipaddress.ip_address(host).is_loopback
        except ValueError:
            local = False
        assert local, f"A test tried to reach {host}"

    def guarded_resolve(host, *args, **kwargs):
        check(host)
        return resolve(host, *args, **kwargs)

    def guarded_connect(self, address):
        if isinstance(address, tuple):
            check(address[0])
        return connect(self, address)

    monkeypatch.setattr(socket, "getaddrinfo", guarded_resolve)
    monkeypatch.setattr(socket.socket, "connect", guarded_connect)
