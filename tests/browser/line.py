"""A bad network between a browser and the test's own server, both on loopback."""

import asyncio
import threading
from contextlib import suppress


class BadLine:
    """Everything is `delay` seconds late. While `down`, connections are refused; while `silent`,
    they stay open and carry nothing, as when a phone loses its signal.
    """

    def __init__(self, port, delay):
        self._port, self._delay, self._open = port, delay, set()
        self.down = self.silent = False

    def __enter__(self):
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever)
        self._thread.start()
        self._server = self._run(asyncio.start_server(self._join, "127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._server.sockets[0].getsockname()[1]}/"
        return self

    def __exit__(self, *_):
        self._loop.call_soon_threadsafe(self._server.close)
        self.cut()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def cut(self):
        """Break every connection, with whatever was on its way."""

        async def cancel():
            for task in (tasks := list(self._open)):
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

        self._run(cancel())

    def _run(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop).result()

    async def _join(self, reader, writer):
        self._open.add(asyncio.current_task())
        ends = [writer]
        with suppress(OSError, asyncio.CancelledError):
            if not self.down:
                answers, server = await asyncio.open_connection("127.0.0.1", self._port)
                ends.append(server)
                await asyncio.gather(self._carry(reader, server), self._carry(answers, writer))
        self._open.discard(asyncio.current_task())
        for end in ends:
            end.transport.abort()

    async def _carry(self, source, target):
        while data := await source.read(1 << 16):
            await asyncio.sleep(self._delay)
            if not self.silent:
                target.write(data)
        target.close()
