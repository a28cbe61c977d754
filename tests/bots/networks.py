"""Training a network with one hidden layer, whose outputs for several rows are weighted and added up."""

import numpy as np

BATCH = 2048
_AVERAGING = 0.995
"""The weights that are used are a running mean, which is far less noisy than the last step's."""


class Learner:
    """Inputs are [case, row, input], and their factors [case, row]. It learns by Adam, with weight decay."""

    def __init__(self, units, sample, rng, decay=0.0, start=None):
        """`sample` is some rows, by which the inputs are brought to one scale.

        `start` is an exported network to go on from. It may lack the last inputs.
        """
        sample = sample.astype(np.float32)
        self._mean, self._scale = sample.mean(0), np.maximum(sample.std(0), 0.3)
        rows = rng.normal(0, 0.5 / len(self._mean) ** 0.5, (len(self._mean), units))
        weights = self._scaled(start) if start else (rows, np.zeros(units), np.zeros(units))
        self._weights = [each.astype(np.float32) for each in weights]
        self._average = [each.copy() for each in self._weights]
        self._momentum, self._spread = ([0 * each for each in self._weights] for _ in range(2))
        self._steps, self._decay = 0, decay

    def __call__(self, inputs, factors):
        rows, biases, outputs = self._unscaled()
        rated = (np.maximum(inputs.reshape(factors.size, -1) @ rows + biases, 0) @ outputs).reshape(factors.shape)
        return (rated * factors).sum(-1)

    def learn(self, inputs, factors, targets, rate, logistic=False):
        """One step, by least squares, or by cross-entropy if the sum is the logarithm of the odds."""
        (rows, biases, outputs), (cases, places) = self._weights, factors.nonzero()
        scaled, factors = (inputs[cases, places] - self._mean) / self._scale, factors[cases, places]
        hidden = np.maximum(scaled @ rows + biases, 0)
        sums = np.bincount(cases, hidden @ outputs * factors, len(targets)).astype(np.float32)
        errors = ((1 / (1 + np.exp(-sums)) if logistic else sums) - targets)[cases] * factors
        inner = errors[:, None] * outputs * (hidden > 0)
        self._steps += 1
        for index, gradient in enumerate((scaled.T @ inner, inner.sum(0), errors @ hidden)):
            weights, momentum, spread = self._weights[index], self._momentum[index], self._spread[index]
            momentum += 0.1 * (gradient - momentum)
            spread += max(0.001, 1 / self._steps) * (gradient**2 - spread)
            weights -= rate * (momentum / (np.sqrt(spread) + 1e-8) + self._decay * weights)
            self._average[index] += max(1 - _AVERAGING, 1 / self._steps) * (weights - self._average[index])

    def exported(self):
        rows, biases, outputs = self._unscaled()
        return {"rows": rows.T.tolist(), "biases": biases.tolist(), "outputs": outputs.tolist()}

    def _scaled(self, network):
        rows = np.array(network["rows"]).T
        rows = np.pad(rows, ((0, len(self._mean) - len(rows)), (0, 0)))
        return rows * self._scale[:, None], network["biases"] + self._mean @ rows, np.array(network["outputs"])

    def _unscaled(self):
        rows, biases, outputs = self._average
        rows = rows / self._scale[:, None]
        return rows, biases - self._mean @ rows, outputs


class Ragged:
    """Cases with a few rows each, kept end to end. Picked ones are padded with rows whose factors must be 0."""

    def __init__(self, rows, sizes, most):
        self.rows, self._starts, self._places = rows, np.cumsum(sizes, dtype=int) - sizes.astype(int), np.arange(most)

    def __len__(self):
        return len(self._starts)

    def __getitem__(self, cases):
        return self.rows.take(self._starts[cases, None] + self._places, 0, mode="clip")


def batches(lessons, cases, rng, size=BATCH):
    """So many cases in all, each batch from several lessons. A lesson is columns of one length."""
    for _ in range(max(cases // size, 1)):
        some = [lessons[index] for index in rng.permutation(len(lessons))[:16]]
        picks = [rng.integers(len(lesson[0]), size=size // len(some)) for lesson in some]
        parts = [[column[pick] for column in lesson] for lesson, pick in zip(some, picks, strict=True)]
        yield [np.concatenate(column) for column in zip(*parts, strict=True)]
