import os
import subprocess
import sys

import pytest

from checks import check
from checks.prover.isolation import run_isolated
from checks.prover.language.texts import MAX_DEPTH

JOBS = "tests.checks.prover.jobs"


def test_only_a_proved_claim_is_true():
    assert check("a*b <= (a^2 + b^2)/2", given="a > 0")
    result = check("2*n <= 2^n", given=["n >= 1"])
    assert not result
    assert result.witness == {"n": "3/2"}
    assert repr(result).startswith("<refuted at n = 3/2 (left side 3, right side 2.82843)")


def test_contradictory_conditions_are_vacuous_even_if_the_claim_is_true():
    result = check("x^2 >= 0", given=["x > y", "y > x"])
    assert (result.verdict, bool(result), result.certificate) == ("vacuous", False, None)


def test_names_that_may_be_misread_get_a_note():
    details = " ".join(check("ab <= a^2 + b^2", given="e > 0").details)
    assert "the product is a*b" in details
    assert "e is the constant" in details


def test_a_misspelt_integer_is_refused():
    with pytest.raises(ValueError, match="integer N is not a variable"):
        check("2*n <= 2^n", integers="N")


@pytest.mark.parametrize("timeout", [0, -1, float("nan"), float("inf")])
def test_a_timeout_must_be_a_time(timeout):
    with pytest.raises(ValueError, match="timeout"):
        check("x <= x", timeout=timeout)


@pytest.mark.parametrize(
    ("claim", "verdicts"),
    [
        ("9^9^9^9 <= 1", ("unknown", "refuted")),
        ("(a + b + c + f)^5000 >= 0", ("unknown", "proved")),
        ("abs(" * (MAX_DEPTH - 1) + "x" + ")" * (MAX_DEPTH - 1) + " <= 1", ("refuted",)),
    ],
    ids=["tower", "power of a sum", "deepest"],
)
def test_huge_input_ends_with_a_verdict(claim, verdicts):
    result = check(claim, timeout=3 if "unknown" in verdicts else 30)
    assert result.verdict in verdicts
    assert "internal error" not in repr(result)


def test_a_script_needs_no_main_guard_and_its_folder_shadows_nothing(tmp_path):
    (tmp_path / "z3.py").write_text("raise SystemExit('the wrong z3')")
    (tmp_path / "mine.py").write_text("from checks import check\nprint(check(input()).verdict)")
    run = subprocess.run(
        [sys.executable, "mine.py"],
        cwd=tmp_path,
        input="a^4*b^2 + a^2*b^4 + 1 >= 3*a^2*b^2 - (a - b)^2*(a*b - 1)^2",
        capture_output=True,
        text=True,
    )
    assert run.stdout == "proved\n"


def test_a_job_that_ignores_its_deadline_is_stopped_and_its_progress_kept():
    run = run_isolated(f"{JOBS}:never_ends", (), timeout=3)
    assert (run.answer, run.stopped) == ("so far", "stopped at the time limit of 3 s")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the limit on memory")
def test_a_job_is_stopped_at_the_memory_limit():
    run = run_isolated(f"{JOBS}:takes_three_gigabytes", (), timeout=30)
    assert (run.answer, run.stopped) == (None, "stopped at the memory limit of 2 GB")


def test_a_worker_serves_again_but_not_after_it_was_stopped():
    first, again = (run_isolated(f"{JOBS}:names_its_process", (), 30).answer for _ in range(2))
    run_isolated(f"{JOBS}:never_ends", (), timeout=0.5)
    assert first == again != run_isolated(f"{JOBS}:names_its_process", (), 30).answer


def test_what_python_prints_at_its_start_does_no_harm(tmp_path):
    (tmp_path / "sitecustomize.py").write_text("print('Welcome')")
    script = "from checks import check; print(check('x^2 >= 0').verdict)"
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    run = subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True)
    assert run.stdout.split() == [b"Welcome", b"proved"]


def test_a_link_without_a_sum_keeps_the_count_whole():
    assert check("sum(x[j]^2) >= 0; d^2 >= d")


def test_a_refusal_reaches_the_caller():
    with pytest.raises(ValueError, match="the cause"):
        run_isolated(f"{JOBS}:refuses", (), timeout=30)


def test_a_real_d_stays_real_in_a_link_without_the_sum():
    result = check("x[i]^2 <= d*x[i]^2 <= d*sum(x[i]^2, i = 1..n)", given="d > 0")
    assert [link.verdict for link in result.links] == ["refuted", "proved"]


@pytest.mark.parametrize(
    ("claim", "given", "cause"),
    [
        ("E[X] <= 1", "E[Y] <= 1", "an indexed name"),
        ("P[a] <= 1", "P[b] <= 1", "an indexed name"),
        ("sum(x[i], i = 1..n) >= 0", "x >= 0", "a term of x"),
        ("sum(2^k, k = -inf..0) >= 1", "", "only the upper end"),
    ],
)
def test_a_name_that_is_not_what_it_looks_like_is_refused(claim, given, cause):
    with pytest.raises(ValueError, match=cause):
        check(claim, given)
