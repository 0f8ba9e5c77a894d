"""Sends httpx's requests through `http.client`, which takes half the CPU of `httpx.Client`.

The tests make some 30,000 requests. This has no TLS, cookies or redirects, since they need none.
"""

import http.client
import select
from contextlib import closing, contextmanager, suppress
from functools import lru_cache, partialmethod

import httpx

_parsed = lru_cache(httpx.URL)


class Client:
    """Threads may share one. `headers` go with every request."""

    def __init__(self, timeout):
        self.headers = {"Accept": "*/*", "Accept-Encoding": "gzip, deflate"}
        self._timeout, self._idle, self._busy = timeout, {}, set()

    def request(self, method, url, **more):
        with self.stream(method, url, **more) as response:
            response.read()
        return response

    get, post = partialmethod(request, "GET"), partialmethod(request, "POST")
    patch, delete = partialmethod(request, "PATCH"), partialmethod(request, "DELETE")

    def stream(self, method, url, **more):
        return closing(self.open(method, url, **more))

    def open(self, method, url, headers=None, **more):
        """Returns once the reply's head has come. `more` is as for `httpx.Request`."""
        request = httpx.Request(method, _parsed(url), headers=self.headers | (headers or {}), **more)
        address = request.url.host, request.url.port
        connection = self._take(address)
        with _as_httpx_errors(connection):
            if not connection.sock:
                connection.connect()
            with suppress(ConnectionError):  # a server may answer and close before it has read everything
                path, chunked = request.url.raw_path.decode(), "Transfer-Encoding" in request.headers
                connection.putrequest(method, path, skip_host=True, skip_accept_encoding=True)
                for name, value in request.headers.raw:
                    connection.putheader(name, value)
                connection.endheaders(request.stream, encode_chunked=chunked)
            reply = connection.getresponse()
        self._busy.add(connection)  # so that a stream stays open though the test drops it

        def release(is_reusable):
            self._busy.discard(connection)
            if is_reusable:
                self._idle[address].append(connection)
            else:
                connection.close()

        head = [(name, value.encode("latin-1")) for name, value in reply.getheaders()]
        return httpx.Response(reply.status, headers=head, stream=_Body(reply, release), request=request)

    def _take(self, address):
        with suppress(IndexError):
            while _has_hung_up(connection := self._idle.setdefault(address, []).pop()):
                connection.close()
            return connection
        return http.client.HTTPConnection(*address, timeout=self._timeout)


class _Body(httpx.SyncByteStream):
    def __init__(self, reply, release):
        self._reply, self._release, self._is_whole = reply, release, False

    def __iter__(self):
        with _as_httpx_errors(self._reply):
            yield from iter(self._reply.read1, b"") if self._reply.length is None else [self._reply.read()]
        self._is_whole = True

    def close(self):
        self._reply.close()
        self._release(self._is_whole and not self._reply.will_close and self._reply.status != 101)


def _has_hung_up(connection):
    watch = select.poll()
    watch.register(connection.sock, select.POLLIN)
    return bool(watch.poll(0))


@contextmanager
def _as_httpx_errors(broken):
    try:
        yield
    except (OSError, http.client.HTTPException) as error:
        broken.close()
        raise httpx.TransportError(repr(error)) from error
