"""Dask, with two worker processes of one thread."""

import distributed
import driver


def fib(n):
    if n < 2:
        return n
    with distributed.worker_client() as client:
        return sum(client.gather(client.map(fib, [n - 1, n - 2], pure=False)))


class DaskDriver:
    """Tasks are not pure, or those with equal arguments would run once."""

    def __init__(self, client):
        self.client = client

    def submit(self, *call):
        return self.client.submit(*call, pure=False)

    def throughput(self, count):
        return sum(self.client.gather(self.client.map(driver.echo, range(count), pure=False)))

    def trips(self, count):
        value = 0
        while value < count:
            value = self.submit(driver.successor, value).result()
        return value

    def chain(self, links):
        value = 0
        for _ in range(links):
            value = self.submit(driver.successor, value)
        return value.result()

    def fib(self, n):
        return self.submit(fib, n).result()

    def stencil(self, steps, turns):
        cells = [0, 0]
        for step in range(steps):
            cells = [self.submit(driver.cell, step, *cells, turns) for _ in cells]
        return sum(self.client.gather(cells))

    def broadcast(self, numbers):
        [shared] = self.client.scatter([numbers], broadcast=True, hash=False)
        tasks = self.client.map(driver.total, [shared] * driver.BROADCAST_TASKS, pure=False)
        return sum(self.client.gather(tasks))

    def pids(self, _):
        return ",".join(map(str, self.client.run(driver.pid).values()))


if __name__ == "__main__":
    with distributed.Client(
        n_workers=driver.WORKERS, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    ) as connected:
        driver.serve(DaskDriver(connected))
