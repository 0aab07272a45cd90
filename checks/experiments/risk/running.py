"""Runs experiments through joblib or on a Dask cluster, skipping what is already done."""

import hashlib
import json
from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from dataclasses import asdict
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Protocol

from joblib import delayed

import theory
from checks.experiments.risk.plan import Document, Experiment, Task
from checks.experiments.workers import parallel

CONNECTION_SECONDS, WORKER_SECONDS = 10, 300

Ended = Generator[tuple[str, str], None, None]


class Store(Protocol):
    """Where finished tasks are kept. A `dict` will do."""

    def get(self, name: str, /) -> str | None: ...

    def __setitem__(self, name: str, result: str, /) -> None: ...


def run(
    experiments: Sequence[Experiment],
    finished: Store | None = None,
    workers: int = -1,
    scheduler: str | None = None,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> dict[str, Document]:
    """One document for each experiment, by name. Each task goes into `finished` as it ends."""
    store: Store = {} if finished is None else finished
    version = _code_version()

    def key(task: Task) -> str:
        return f"{version} {task.name}"

    tasks = {key(task): task for experiment in experiments for task in experiment.tasks()}
    results = {name: result for name in tasks if (result := store.get(name)) is not None}
    waiting = {name: task for name, task in tasks.items() if name not in results}
    progress(len(tasks) - len(waiting), len(tasks))
    ended = _on_cluster(waiting, scheduler) if scheduler else _here(waiting, workers)
    with closing(ended):
        for done, (name, result) in enumerate(ended, len(tasks) - len(waiting) + 1):
            results[name] = store[name] = result
            progress(done, len(tasks))

    documents = {
        experiment.name: {"settings": asdict(experiment)}
        | experiment.summarise(lambda task: json.loads(results[key(task)]))
        for experiment in experiments
    }
    plain: dict[str, Document] = json.loads(json.dumps(documents))
    return plain


def _run_task(name: str, task: Task) -> tuple[str, str]:
    return name, json.dumps(task.run())


def _code_version() -> str:
    """Results of other code are never reused."""
    folders = (Path(theory.__file__).parent, Path(__file__).parent)
    sources = [path.read_bytes() for folder in folders for path in sorted(folder.rglob("*.py"))]
    return hashlib.sha256(b"".join(sources)).hexdigest()[:16]


def _here(tasks: dict[str, Task], workers: int) -> Ended:
    jobs = (delayed(_run_task)(*named) for named in tasks.items())
    yield from parallel(workers, ordered=False)(jobs)


def _on_cluster(tasks: dict[str, Task], scheduler: str) -> Ended:
    """Not through joblib's Dask backend, which runs here when the cluster has only one thread."""
    if find_spec("distributed") is None:
        raise ValueError('--scheduler needs Dask: in the checkout, run pip install ".[cluster]"')
    dask = import_module("distributed")
    with dask.Client(scheduler, timeout=CONNECTION_SECONDS) as client:
        client.wait_for_workers(1, timeout=WORKER_SECONDS)
        if set(client.run(_code_version, on_error="return").values()) != {_code_version()}:
            raise ValueError("every Dask worker needs this same version of additive-minimax")
        futures = client.map(_run_task, list(tasks), list(tasks.values()))
        for future in dask.as_completed(futures):
            yield future.result()
