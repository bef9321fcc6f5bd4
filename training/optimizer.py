"""SOAP (Vyas et al., 2024): Adam, run in the basis that decorrelates a layer's gradient."""

import numba
import numpy as np

from training.products import product
from videau.engine.kernel.layout import Array

MOMENTUM, MEMORY, BASIS_MEMORY = 0.9, 0.99, 0.98
STATISTICS_EVERY, BASIS_EVERY = 4, 160
WARM_UP = 100
_TINY = np.float32(1e-12)


class Soap:
    """Updates one matrix in place."""

    def __init__(self, weights: Array) -> None:
        self.weights = weights
        self._steps = 0
        self._mean = np.zeros_like(weights)  # both moments are held in the rotated basis
        self._square = np.zeros_like(weights)
        self._covariances = [np.zeros((size, size), np.float32) for size in weights.shape]
        self._left, self._right = (np.eye(size, dtype=np.float32) for size in weights.shape)
        self._back = self._right

    def step(self, gradient: Array, rate: float, decay: float = 0.0) -> None:
        if self._steps % STATISTICS_EVERY == 0:
            for covariance, side in zip(self._covariances, (gradient, gradient.T), strict=True):
                covariance *= BASIS_MEMORY
                covariance += product(side, side.T)
        if self._steps % (BASIS_EVERY if self._steps > WARM_UP else 5 * STATISTICS_EVERY) == 0:
            self._turn_basis()
        self._steps += 1
        rotated = product(product(self._left.T, gradient), self._right)
        rate *= min(self._steps / WARM_UP, 1) ** 2 * (1 - MEMORY**self._steps) ** 0.5
        _adam(rotated, self._mean, self._square, np.float32(rate))
        self.weights *= 1 - rate * decay
        self.weights -= product(product(self._left, rotated), self._back)

    def _turn_basis(self) -> None:
        left, right = (_eigenvectors(covariance) for covariance in self._covariances)
        to_left, to_right = left.T @ self._left, self._right.T @ right
        self._mean = to_left @ self._mean @ to_right
        self._square = to_left**2 @ self._square @ to_right**2
        self._left, self._right, self._back = left, right, right.T.copy()


@numba.njit(error_model="numpy")
def _adam(gradient: Array, mean: Array, square: Array, rate: float) -> None:
    """Update both moments, and replace the gradient by the step to take."""
    for row in range(len(mean)):
        slopes, means, squares = gradient[row], mean[row], square[row]
        for at in range(len(means)):
            means[at] += np.float32(1 - MOMENTUM) * (slopes[at] - means[at])
            squares[at] += np.float32(1 - MEMORY) * (slopes[at] * slopes[at] + _TINY - squares[at])
            slopes[at] = rate * means[at] / np.sqrt(squares[at])


def _eigenvectors(covariance: Array) -> Array:
    vectors = np.linalg.eigh(covariance)[1]
    vectors[np.abs(vectors) < 1e-8] = 0  # their products would be denormal, and very slow
    return np.ascontiguousarray(vectors)
