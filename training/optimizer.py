"""SOAP (Vyas et al., 2024): Adam, run in the basis that decorrelates a layer's gradient."""

import numpy as np

from videau.engine.kernel.layout import Array

MOMENTUM, MEMORY, BASIS_MEMORY = 0.9, 0.99, 0.98
STATISTICS_EVERY, BASIS_EVERY = 4, 80
WARM_UP = 100


class Soap:
    """Updates one matrix in place."""

    def __init__(self, weights: Array) -> None:
        self.weights = weights
        self._steps = 0
        self._mean = np.zeros_like(weights)  # both moments are held in the rotated basis
        self._square = np.zeros_like(weights)
        self._covariances = [np.zeros((size, size), np.float32) for size in weights.shape]
        self._left, self._right = (np.eye(size, dtype=np.float32) for size in weights.shape)

    def step(self, gradient: Array, rate: float, decay: float = 0.0) -> None:
        if self._steps % STATISTICS_EVERY == 0:
            for covariance, side in zip(self._covariances, (gradient, gradient.T), strict=True):
                covariance *= BASIS_MEMORY
                covariance += side @ side.T
        if self._steps % (BASIS_EVERY if self._steps > WARM_UP else 5 * STATISTICS_EVERY) == 0:
            self._turn_basis()
        self._steps += 1
        rotated = self._left.T @ gradient @ self._right
        self._mean += (1 - MOMENTUM) * (rotated - self._mean)
        self._square += (1 - MEMORY) * (rotated * rotated + 1e-24 - self._square)
        rate *= min(self._steps / WARM_UP, 1) ** 2 * (1 - MEMORY**self._steps) ** 0.5
        change = self._mean / (np.sqrt(self._square) + 1e-9)
        change *= rate
        if decay:
            self.weights *= 1 - rate * decay
        self.weights -= self._left @ change @ self._right.T

    def _turn_basis(self) -> None:
        left, right = (_eigenvectors(covariance) for covariance in self._covariances)
        to_left, to_right = left.T @ self._left, self._right.T @ right
        self._mean = to_left @ self._mean @ to_right
        self._square = to_left**2 @ self._square @ to_right**2
        self._left, self._right = left, right


def _eigenvectors(covariance: Array) -> Array:
    vectors: Array = np.linalg.eigh(covariance)[1]
    vectors[np.abs(vectors) < 1e-8] = 0  # their products would be denormal, and very slow
    return vectors
