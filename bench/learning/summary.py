"""Accuracy, and errors against the plain files, with 95% intervals."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray
from questions import Question

RESAMPLES = 10_000


def table(
    questions: Sequence[Question],
    groups: Mapping[str, Sequence[int]],
    results: Mapping[str, Sequence[bool]],
    baselines: Sequence[str],
) -> str:
    """A Markdown row for each group of questions and each arm."""
    baselines = [arm for arm in baselines if arm in results]
    heading = ["Relations", "Questions", "Arm", "Right, %", *(f"Errors / {arm}'s" for arm in baselines)]
    rows = [heading, ["---"] * len(heading)]
    for group, members in groups.items():
        if not members:
            continue
        weights = _resampled([questions[index].relation for index in members])
        errors = {
            arm: weights @ ~np.array(right)[list(members)] / weights.sum(axis=1) for arm, right in results.items()
        }
        for arm, error in errors.items():
            ratios = ("" if arm == other else _interval(error / errors[other], 2) for other in baselines)
            rows.append([group, str(len(members)), arm, _interval(100 * (1 - error), 0), *ratios])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _resampled(relations: Sequence[int]) -> NDArray[np.int64]:
    """How often each question counts: once in the first row, then in each bootstrap of whole edges.

    The two questions about one edge are not independent. Every arm gets the same draws, so ratios are paired.
    """
    edges, edge_of = np.unique(relations, return_inverse=True)
    draws = np.random.default_rng(0).multinomial(len(edges), np.full(len(edges), 1 / len(edges)), size=RESAMPLES)
    return np.vstack([np.ones(len(edges), dtype=np.int64), draws])[:, edge_of]


def _interval(values: NDArray[np.float64], digits: int) -> str:
    low, high = np.nanpercentile(values[1:], [2.5, 97.5])
    return f"{values[0]:.{digits}f} ({low:.{digits}f} to {high:.{digits}f})"
