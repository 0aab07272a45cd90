"""Speed and quality of `least_squares`. From the repository's root:

    python -m benchmarks.estimator speed ADELIE_PYTHON
    python -m benchmarks.estimator scale
    python -m benchmarks.estimator memory
    python -m benchmarks.estimator quality
    python -m benchmarks.estimator designs
    python -m benchmarks.estimator regressor

adelie needs numpy 1, so it gets an environment of its own, and ADELIE_PYTHON is that interpreter:

    python3 -m venv adelie-env && adelie-env/bin/pip install adelie "numpy<2"

Times are CPU seconds on one thread.
"""

import os
import resource
import subprocess
import tempfile
import time
import tracemalloc
from collections import Counter
from pathlib import Path

import numpy as np
import typer
from threadpoolctl import threadpool_limits

from tests.theory import estimator_oracles as oracles
from theory.estimator import least_squares
from theory.rkhs import CosineKernel

app = typer.Typer(add_completion=False)
REPEATS = 5
ADELIE_TERMS = 16


def seconds_to_fit(kernel, X, y, q, repeats=REPEATS):
    seconds = []
    for _ in range(repeats):
        start = time.process_time()
        least_squares(kernel, X, y, q, 1)
        seconds.append(time.process_time() - start)
    return np.median(seconds)


def adelie_seconds(python, kernel, X, y):
    """One solve, handed the penalty at which the group lasso meets the q = 1 ball."""
    fit = least_squares(kernel, X, y, 1, 1)
    roots = np.sqrt(kernel.eigenvalues(ADELIE_TERMS))
    largest = X[:, fit.l2_norms().argmax()]
    slope = roots * ((y - fit.predict(X)) @ kernel.eigenfunctions(largest, ADELIE_TERMS)) / len(y)
    with tempfile.TemporaryDirectory() as folder:
        saved = Path(folder, "problem.npz")
        np.savez(saved, X=X, y=y, roots=roots, penalty=np.linalg.norm(slope))
        printed = subprocess.check_output(
            [python, Path(__file__).with_name("adelie_solve.py"), saved, str(REPEATS)],
            env=os.environ | {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"},
        )
    return map(float, printed.split())


@app.command()
def speed(adelie_python: Path):
    """(11) at q = 1/2 from raw data, against adelie at q = 1 with its design matrix prebuilt."""
    print("n = d = 2000, alpha = 1\ntruth     sigma   ours  adelie  ratio  adelie's sum of norms")
    ratios = []
    for sigma in (1, 0.3, 0.1):
        for shape in oracles.SHAPES:
            kernel, X, y, _ = oracles.problem(0, 2000, 2000, shape, sigma, alpha=1, q=0.5)
            ours = seconds_to_fit(kernel, X, y, 0.5)
            theirs, norms = adelie_seconds(adelie_python, kernel, X, y)
            ratios.append(ours / theirs)
            print(f"{shape:9} {sigma:5} {ours:6.3f} {theirs:7.3f} {ratios[-1]:6.2f} {norms:6.2f}")
    print(f"ratio: median {np.median(ratios):.2f}, from {min(ratios):.2f} to {max(ratios):.2f}")


@app.command()
def scale():
    """Time and the process's peak memory, the data included, as n d grows."""
    print("    n      d  sigma  seconds  ns per entry  peak MB")
    for n, d in ((1000, 1000), (2000, 2000), (5000, 4000), (5000, 10000)):
        for sigma in (1, 0.1):
            kernel, X, y, _ = oracles.problem(0, n, d, "decaying", sigma, alpha=1, q=0.5)
            seconds = seconds_to_fit(kernel, X, y, 0.5, repeats=3)
            del X
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
            print(f"{n:5} {d:6} {sigma:6} {seconds:8.3f} {1e9 * seconds / n / d:13.1f} {peak:8.0f}")


@app.command()
def memory():
    """What a fit allocates beside 16 MB of data, 100,000 by 20, as the ball outgrows the truth."""
    rng = np.random.default_rng(0)
    X = rng.random((100_000, 20))
    y = np.cos(np.pi * X[:, 3]) + 0.1 * rng.normal(size=len(X))
    print("alpha    R  seconds  peak MB")
    for alpha, R in ((1, 1), (1, 2), (2, 3), (1, 100)):
        tracemalloc.start()
        start = time.process_time()
        least_squares(CosineKernel(alpha), X, y, 0.5, R)
        seconds, peak = time.process_time() - start, tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        print(f"{alpha:5} {R:4} {seconds:8.1f} {peak / 1e6:8.0f}")


@app.command()
def quality(fits: int = 600, small: int = 200, first_seed: int = 10_000):
    """How often (19) holds, and how often the loss is within 1e-3 of brute force."""
    misses = []
    for seed in range(first_seed, first_seed + fits):
        q, (kernel, X, y, truth) = oracles.mixed_problem(seed, [100, 200, 400], [20, 100, 400])
        if oracles.loss(least_squares(kernel, X, y, q).predict(X), y) > oracles.loss(truth, y):
            misses.append(seed)
    print(f"(19) held in {fits - len(misses)} of {fits} fits; seeds that missed: {misses}")
    for correlation in (0.0, 0.8):
        excess = []
        for seed in range(first_seed, first_seed + small):
            q, (kernel, X, y, _) = oracles.mixed_problem(seed, [30, 60], [2, 3, 4], correlation)
            ours = oracles.loss(least_squares(kernel, X, y, q).predict(X), y)
            excess.append(ours / oracles.brute_force(kernel, X, y, q) - 1)
        print(
            f"correlation {correlation}: within 1e-3 of brute force in "
            f"{np.sum(np.array(excess) <= 1e-3)} of {small}; largest excess {max(excess):.1e}"
        )


@app.command()
def designs(problems: int = 240, first_seed: int = 10_000):
    """On every kind of design: how often (19) fails, and how often the loss rises with R."""
    multiples = np.array([0.3, 1.001, 1.5, 3, 10, 1000])  # of the truth's budget
    fits = misses = rises = 0
    for seed in range(first_seed, first_seed + problems):
        rng, kind = np.random.default_rng(seed), oracles.DESIGNS[seed % len(oracles.DESIGNS)]
        n, d = rng.choice([50, 200, 500]), rng.choice([3, 10, 20, 60])
        alpha, sigma = rng.choice([0.6, 1, 1.5, 2, 3, 5, 10, 20]), rng.choice([1, 0.3, 0.05, 0.003])
        q = rng.choice([0.1, 0.25, 0.5, 0.75, 0.9, 1])
        kernel, X, y, truth = oracles.design_problem(seed, kind, n, d, alpha, sigma)
        radii = [R for R in multiples * oracles.budget(truth, q) if np.log10(R) / q < 45]
        losses = np.array(
            [oracles.loss(least_squares(kernel, X, y, q, R).predict(X), y) for R in radii]
        )
        ratios = losses / oracles.loss(truth.predict(X), y)
        missed = np.sum(ratios[1:] > 1)
        rose = np.sum(losses[1:] > 1.001 * losses[:-1] + 1e-9 * oracles.loss(0, y))
        if missed or rose:
            print(seed, kind, f"n={n} d={d} alpha={alpha} q={q} sigma={sigma}", ratios.round(4))
        fits, misses, rises = fits + len(losses[1:]), misses + missed, rises + rose
    print(f"of {fits} balls that hold the truth, {misses} missed (19)")
    print(f"and in {rises} the loss was over 0.1% above that in the next smaller ball")


@app.command()
def regressor():
    """AdditiveRegressor's defaults on the raw diabetes data, and under scikit-learn's checks."""
    from sklearn.datasets import load_diabetes
    from sklearn.linear_model import LassoCV
    from sklearn.model_selection import cross_val_score
    from sklearn.utils.estimator_checks import check_estimator

    from theory import AdditiveRegressor

    X, y = load_diabetes(return_X_y=True, scaled=False)
    for model in (AdditiveRegressor(), LassoCV()):
        start = time.process_time()
        scores = cross_val_score(model, X, y, cv=5)
        print(f"{model}: R^2 {scores.mean():.3f}, {(time.process_time() - start) / 5:.2f} s a fit")
    print(Counter(check["status"] for check in check_estimator(AdditiveRegressor(), on_fail=None)))


if __name__ == "__main__":
    with threadpool_limits(1):
        app()
