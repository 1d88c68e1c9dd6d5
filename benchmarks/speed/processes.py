"""What each role and server of a deployment uses, with its child processes."""

from collections import Counter
from contextlib import suppress

import psutil


def _summed(deployment, measure):
    roots = {role: own[0].pid for role, own in deployment.processes.items() if own}
    roots |= {name: server.child._process.pid for name, server in deployment.servers.running.items()}
    sums = Counter()
    for name, pid in roots.items():
        for process in [root := psutil.Process(pid), *root.children(recursive=True)]:
            with suppress(psutil.NoSuchProcess):
                sums[name] += measure(process)
    return sums


def megabytes(deployment):
    return _summed(deployment, lambda process: process.memory_full_info().pss / 1e6)


def cpu_seconds(deployment):
    return _summed(deployment, lambda process: sum(process.cpu_times()[:4]))
