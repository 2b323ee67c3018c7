from contextlib import contextmanager

import dask
import distributed
import pytest

# What Dask measures about itself many times a second.
UNWATCHED = {"distributed.worker.profile.enabled": False, "distributed.admin.tick.interval": "500ms"}


@contextmanager
def _started():
    """Two Dask workers of one thread each, on loopback."""
    settings = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "scheduler_kwargs": {"dashboard": False}}
    with dask.config.set(UNWATCHED), distributed.LocalCluster(n_workers=2, threads_per_worker=1, **settings) as cluster:
        yield cluster


@pytest.fixture
def cluster():
    with _started() as cluster:
        yield cluster


@pytest.fixture(scope="module")
def shared_cluster():
    """For tests that neither harm it nor change its environment."""
    with _started() as cluster:
        yield cluster
