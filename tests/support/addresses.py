"""A pretend internet on loopback: one address counts as public, and a few names resolve without DNS."""

import datetime
import ssl

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from readable_crawler.fetching.addresses import AddressPolicy

PUBLIC = "127.0.0.2"
PRIVATE = "127.0.0.3"
NAMES = {"news.test": [PUBLIC], "intranet.test": [PRIVATE], "mixed.test": [PRIVATE, PUBLIC]}
IN_A_CRAWL = ["-s", f'ADDONS={{"{__name__}.PretendInternet": 1}}']


def pretend_policy(private="if_started_there"):
    async def look_up(host):
        return NAMES.get(host, [])

    return AddressPolicy(private, is_public=PUBLIC.__eq__, look_up=look_up)


def named(site, name, path="/"):
    """A site's URL under one of `NAMES`."""
    return f"{site.origin.split(':')[0]}://{name}:{site.origin.rpartition(':')[2]}{path}"


def secure(site, name, folder):
    """Have a site speak TLS, with a self-signed certificate for `name`. Returns the certificate's path."""
    key = ec.generate_private_key(ec.SECP256R1())
    subject = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, name)])
    now, day = datetime.datetime.now(datetime.UTC), datetime.timedelta(days=1)
    certificate = (
        x509.CertificateBuilder(subject, subject, key.public_key(), 1, now - day, now + day)
        .add_extension(x509.SubjectAlternativeName([x509.DNSName(name)]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    path = folder / f"{name}.pem"
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    path.write_bytes(certificate.public_bytes(pem) + secret)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(path)
    site._server.socket = context.wrap_socket(site._server.socket, server_side=True)
    site.origin = site.origin.replace("http:", "https:")
    return path


class PretendInternet:
    """An add-on that gives a crawl's guard `pretend_policy()`."""

    @classmethod
    def from_crawler(cls, crawler):
        from scrapy import signals

        addon = cls()
        crawler.signals.connect(addon.opened, signals.spider_opened)
        return addon

    def update_settings(self, settings):
        pass

    def opened(self, spider):
        from readable_crawler.crawl.guard import AddressGuardMiddleware

        if guard := spider.crawler.get_downloader_middleware(AddressGuardMiddleware):
            guard.policy = pretend_policy()
