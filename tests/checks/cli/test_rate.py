import json

import pytest

from checks.cli.commands.rate import rate


def test_json_with_numbers(capsys):
    rate(n="1e6", d="1e100", alpha="1", q="1/2", as_json=True)
    document = json.loads(capsys.readouterr().out)
    assert document["rate"] == pytest.approx((230.258509 / 1e6) ** 0.75 + 1e-4)
    assert document["regime"] == "sparse"
    assert document["warnings"] == []


def test_the_derivation_fits_80_columns(capsys):
    rate()
    lines = capsys.readouterr().out.splitlines()
    assert "   => N = n^(1/(2*alpha + 1))" in lines
    assert max(map(len, lines)) <= 80


def test_alpha_and_q_alone_give_the_exponents(capsys):
    rate(alpha="3", q="0.5")
    out = capsys.readouterr().out
    assert "n^-0.857143" in out
    assert "for every d >= 3" in out


@pytest.mark.parametrize(("d", "warning"), [("1e5000", "above e^n"), ("5", "near n^(q/2)")])
def test_a_dimension_at_the_edge_is_flagged(capsys, d, warning):
    rate(n="1000", d=d, alpha="1", q="0.5")
    assert warning in capsys.readouterr().out


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"n": "100", "alpha": "1"}, "also give --d and --q"),
        ({"alpha": "1"}, "also give --q"),
        ({"alpha": "1/2", "q": "1/2"}, "alpha must"),
        ({"alpha": "1", "q": "nan"}, "q must"),
        ({"n": "5", "d": "1e-9999", "alpha": "1", "q": "1/2"}, r"d must .* not 1.0e-9999$"),
        ({"alpha": "1e9999", "q": "1e-9999"}, "boundary is too small for a float"),
    ],
)
def test_bad_input_names_its_cause(options, cause):
    with pytest.raises(ValueError, match=cause):
        rate(**options)
