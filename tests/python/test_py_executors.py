"""All pairs and studies on executors give the result of a local run."""

import collections
import multiprocessing
import os
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import distributed
import infocap
import numpy as np
import pytest
from numpy.testing import assert_equal
from support.made_studies import study_takes, write_files

OPTIONS = {"estimator": "additive", "weights": [1, 2, 0.5]}


@pytest.fixture(scope="module")
def many():
    """Twelve takes, of which one is given twice and one has its channels in another order."""
    made = infocap.simulate(11, duration=2, tempo=0.1).takes
    takes = [infocap.Sequence(take.data, 120, ["a", "b", "c"]) for take in made]
    takes[6] = takes[6].select([2, 0, 1])
    return [*takes, takes[8]]


@pytest.fixture(scope="module")
def local(many):
    result = infocap.pairwise(many, **OPTIONS)
    assert len(result.marked) == 2 and np.isnan(result.bps).sum() == 14
    return result.to_dict()


@pytest.fixture
def client(tmp_path):
    options = {"n_workers": 2, "threads_per_worker": 1, "local_directory": tmp_path}
    addresses = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with (
        distributed.LocalCluster(**options, **addresses) as cluster,
        distributed.Client(cluster) as client,
    ):
        yield client


def test_threads(many, local):
    seen = []
    with ThreadPoolExecutor(2) as pool:
        result = infocap.pairwise(many, executor=pool, progress=seen.append, **OPTIONS)
    assert_equal(result.to_dict(), local)
    assert seen == sorted(seen) and len(seen) > 10 and seen[-1] == 1


def test_processes(many, local):
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        assert_equal(infocap.pairwise(many, executor=pool, **OPTIONS).to_dict(), local)


def test_some_pairs(many, local):
    expected = np.full((12, 12), np.nan)
    for x, y in [(7, 6), (6, 7), (1, 9), (9, 1)]:
        expected[x, y] = local["bps"][x][y]
    with ThreadPoolExecutor(2) as pool:
        for executor in (None, pool):
            options = {"executor": executor, **OPTIONS}
            assert_equal(infocap.pairwise(many, pairs=[(7, 6), (1, 9)], **options).bps, expected)
            with pytest.raises(infocap.ArgumentError, match="pair 2 must hold"):
                infocap.pairwise(many, pairs=[(0, 1), (3, -1)], **options)


def test_dask_sends_each_take_to_a_worker_once(many, local, client):
    client.amm.stop()  # it drops idle copies every two seconds, which a busy machine lets pass
    assert_equal(infocap.pairwise(many, executor=client, **OPTIONS).to_dict(), local)
    logs = client.run(lambda dask_worker: list(dask_worker.transfer_incoming_log))
    received = collections.Counter(
        (worker, key) for worker, log in logs.items() for each in log for key in each["keys"]
    )
    assert set(received.values()) == {1}


def test_dask_survives_the_death_of_a_worker(many, client):
    victim, pid = next(iter(client.run(os.getpid).items()))
    killed = []

    def kill_once(fraction):
        if not killed:
            os.kill(pid, 9)
            killed.append(client.run_on_scheduler(unfinished))

    def unfinished(dask_scheduler):
        return sum(task.state != "memory" for task in dask_scheduler.tasks.values())

    slow = [take.resample(1200) for take in many]
    result = infocap.pairwise(slow, "additive", "dtw", executor=client, progress=kill_once)
    assert killed[0] > 0 and victim not in client.nthreads()
    assert_equal(result.to_dict(), infocap.pairwise(slow, "additive", "dtw").to_dict())


def test_dask_measures_the_sets_of_a_study(client, tmp_path):
    pattern = write_files(study_takes(), tmp_path)
    here = infocap.analyze_study(pattern)
    assert_equal(infocap.analyze_study(pattern, executor=client).to_dict(), here.to_dict())
    assert any(client.run(lambda dask_worker: dask_worker.state.executed_count).values())
