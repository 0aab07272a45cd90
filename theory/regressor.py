"""The estimator (11) for raw data, as a scikit-learn regressor."""

from __future__ import annotations

import math
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from theory.arrays import Floats
from theory.estimator import Fit, least_squares
from theory.parameters import require_sparsity
from theory.rkhs import CosineKernel

try:
    from sklearn.base import BaseEstimator, RegressorMixin
    from sklearn.model_selection import KFold, check_cv
    from sklearn.utils.validation import check_is_fitted, validate_data
except ImportError:
    raise ImportError(
        "AdditiveRegressor needs scikit-learn 1.6 or later. In a clone: pip install '.[sklearn]'"
    ) from None

RADII = 2.0 ** np.arange(-2, 40)  # R^(1/q), in standard deviations of y
STANDARD_ERRORS, WORSE = 3, 0.25  # either excess over the least error is clear overfitting
NEGLIGIBLE = 1e-6  # of the variance of y


class AdditiveRegressor(RegressorMixin, BaseEstimator):
    """A sparse sum of smooth functions of single columns, by least squares over an l_q ball.

    `smoothness` is the paper's alpha, a name that scikit-learn keeps for a penalty. `R` bounds
    sum_j ||g_j||^q for the standardised y. By default it is chosen by `cv`: a number of shuffled
    folds, or a scikit-learn splitter.
    """

    def __init__(
        self, smoothness: float = 2.0, q: float = 0.5, R: float | None = None, cv: Any = 5
    ) -> None:
        self.smoothness, self.q, self.R, self.cv = smoothness, q, R, cv

    def fit(self, X: ArrayLike, y: ArrayLike) -> AdditiveRegressor:
        raw, response = validate_data(self, X, y, dtype=np.float64, y_numeric=True)
        require_sparsity(self.q, allow_one=True)
        self.quantiles_ = [_mid_ranks(column) for column in raw.T]
        design, response = self._uniform(raw), response.astype(float)
        scale = float(response.std()) or 1.0
        self.R_ = self._cross_validate(design, response / scale) if self.R is None else self.R
        intercept, fit = self._solve(design, response / scale, self.R_)
        self.intercept_ = scale * intercept
        self.function_ = Fit(fit.kernel, scale * fit.coefficients)
        self.support_ = self.function_.coefficients.any(axis=1)
        return self

    def predict(self, X: ArrayLike) -> Floats:
        check_is_fitted(self)
        raw = validate_data(self, X, dtype=np.float64, reset=False)
        return self.intercept_ + self.function_.predict(self._uniform(raw))

    def _uniform(self, X: Floats) -> Floats:
        """Uniform columns, as the paper assumes: they centre the components, and tame outliers."""
        pairs = zip(X.T, self.quantiles_, strict=True)
        return np.column_stack([np.interp(x, *quantiles) for x, quantiles in pairs])

    def _solve(self, X: Floats, y: Floats, R: float) -> tuple[float, Fit]:
        centred = y - y.mean() if np.ptp(y) else np.zeros_like(y)
        fit = least_squares(CosineKernel(self.smoothness), X, centred, self.q, R)
        return float(np.mean(y - fit.predict(X))), fit

    def _cross_validate(self, X: Floats, y: Floats) -> float:
        """Double the radius until the held-out error is clearly past its least, or has settled."""
        shuffled = isinstance(self.cv, Integral)
        cv = KFold(self.cv, shuffle=True, random_state=0) if shuffled else check_cv(self.cv)
        folds = list(cv.split(X, y))

        def squared_errors(R: float, train: Any, test: Any) -> Floats:
            intercept, fit = self._solve(X[train], y[train], R)
            return np.asarray((y[test] - intercept - fit.predict(X[test])) ** 2)

        errors: dict[float, Floats] = {}
        previous = np.array(math.inf)
        for R in (RADII**self.q).tolist():
            errors[R] = latest = np.concatenate([squared_errors(R, *fold) for fold in folds])
            best = min(errors, key=lambda R: errors[R].mean())
            excess = latest - errors[best]
            chance = STANDARD_ERRORS * excess.std() / math.sqrt(len(excess))
            if excess.mean() > min(chance, WORSE * errors[best].mean()):
                break
            if abs(latest - previous).mean() < NEGLIGIBLE:
                break
            previous = latest
        return best


def _mid_ranks(x: Floats) -> tuple[Floats, Floats]:
    """The distinct values, and the share of the sample below each, counting its ties as half."""
    values, counts = np.unique(x, return_counts=True)
    return values, (counts.cumsum() - counts / 2) / len(x)
