"""Ray, with two CPUs."""

import driver
import ray

echo = ray.remote(driver.echo)
successor = ray.remote(driver.successor)
cell = ray.remote(driver.cell)
total = ray.remote(driver.total)
pid = ray.remote(driver.pid)


@ray.remote
def fib(n):
    return n if n < 2 else sum(ray.get([fib.remote(n - 1), fib.remote(n - 2)]))


class RayDriver:
    def throughput(self, count):
        return sum(ray.get([echo.remote(i) for i in range(count)]))

    def trips(self, count):
        value = 0
        while value < count:
            value = ray.get(successor.remote(value))
        return value

    def chain(self, links):
        value = 0
        for _ in range(links):
            value = successor.remote(value)
        return ray.get(value)

    def fib(self, n):
        return ray.get(fib.remote(n))

    def stencil(self, steps, turns):
        cells = [0, 0]
        for step in range(steps):
            cells = [cell.remote(step, *cells, turns) for _ in cells]
        return sum(ray.get(cells))

    def broadcast(self, numbers):
        shared = ray.put(numbers)
        return sum(ray.get([total.remote(shared) for _ in range(driver.BROADCAST_TASKS)]))

    def pids(self, _):
        return ",".join(map(str, set(ray.get([pid.remote() for _ in range(6)]))))


ray.init(num_cpus=driver.WORKERS, include_dashboard=False, _node_ip_address="127.0.0.1")
driver.serve(RayDriver())
