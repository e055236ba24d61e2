"""Prints a benchmark's results as the Markdown tables that the manual shows."""

from statistics import fmean, stdev


def row(*cells):
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def heading(*titles):
    print()
    row(*titles)
    row(*["---"] * len(titles))


def with_interval(samples, digits=2):
    """Their mean, and its 95% interval."""
    mean, margin = fmean(samples), 1.96 * stdev(samples) / len(samples) ** 0.5
    return f"{mean:.{digits}f} ({mean - margin:.{digits}f} to {mean + margin:.{digits}f})"
