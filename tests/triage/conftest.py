import distributed
import pytest


@pytest.fixture
def cluster():
    """Two Dask workers of one thread each, on loopback."""
    settings = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "scheduler_kwargs": {"dashboard": False}}
    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, **settings) as cluster:
        yield cluster
