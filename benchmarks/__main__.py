"""Runs every topic, or those named, and prints each as a Markdown table."""

import pkgutil
import sys
from importlib import import_module

import benchmarks


def main(topics: list[str]) -> None:
    found = [module.name for module in pkgutil.iter_modules(benchmarks.__path__)]
    for topic in topics or [name for name in found if not name.startswith("_")]:
        if measure := getattr(import_module(f"benchmarks.{topic}"), "measure", None):
            print(f"\n### {topic}\n\n| Work | Result | Target | Note |\n|---|--:|---|---|")
            for figure in measure():
                value = f"{figure.value:,.0f}" if figure.value >= 100 else f"{figure.value:.3g}"
                cells = (figure.work, f"{value} {figure.unit}", figure.verdict, figure.note)
                print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
