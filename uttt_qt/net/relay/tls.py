"""Whose certificates are trusted."""

import contextlib
import os
from pathlib import Path

from PySide6.QtNetwork import QSslCertificate, QSslConfiguration


def trust() -> QSslConfiguration:
    """The system's authorities, and those in SSL_CERT_FILE, which Qt by itself does not read."""
    configuration = QSslConfiguration.defaultConfiguration()
    with contextlib.suppress(OSError):
        if name := os.environ.get("SSL_CERT_FILE"):
            own = QSslCertificate.fromData(Path(name).read_bytes())
            configuration.setCaCertificates([*QSslConfiguration.systemCaCertificates(), *own])
    return configuration
