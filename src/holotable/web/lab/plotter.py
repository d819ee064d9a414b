"""The charts of a check: the most telling ones, unless the reader has picked others."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from holotable.lab.sweeps import Axis, Sweep
from holotable.web.lab.charts import Chart, Series

_Line = tuple[str, Sweep, dict[str, object]]
"""Its name, and the check that it follows with these values changed."""


class Plotter:
    """`sweeps` and `titles` are by rule set. Drawing the charts fills in the `pickers`."""

    def __init__(
        self, query: Mapping[str, str], sweeps: Mapping[int, Sweep], titles: Mapping[int, str]
    ) -> None:
        self.pickers: dict[str, tuple[str, Mapping[str, str]]] = {}
        self._query, self._sweeps, self._titles = query, sweeps, titles

    def charts(self) -> Iterator[Chart]:
        numbered = {str(number): title for number, title in self._titles.items()}
        sweep = self._sweeps[int(self._pick("rules", numbered, "0"))]
        if not (axes := sweep.axes(along=True)):
            return
        along = self._axis("along", axes, _widest(axes))
        if len(self._sweeps) > 1:
            compared: list[_Line] = [(self._titles[n], it, {}) for n, it in self._sweeps.items()]
            yield _successes("compared", "rule set", along, compared)
        if others := [axis for axis in sweep.axes(along=False) if axis.name != along.name]:
            apart = self._axis("lines", others, _widest(others))
            lines = ((name, sweep, {apart.name: value}) for value, name in apart.values.items())
            yield _successes("success", apart.label, along, lines)
            if sweep.results():
                yield _results(sweep, self._axis("results", others, sweep.most_telling(others)))
        elif len(self._sweeps) == 1:
            yield _successes("success", "rule set", along, [(self._titles[0], sweep, {})])

    def _axis(self, key: str, axes: Sequence[Axis], usual: Axis) -> Axis:
        name = self._pick(key, {axis.name: axis.label for axis in axes}, usual.name)
        return next(axis for axis in axes if axis.name == name)

    def _pick(self, key: str, options: Mapping[str, str], usual: str) -> str:
        chosen = self._query[key] if self._query.get(key) in options else usual
        if len(options) > 1:
            self.pickers[key] = chosen, options
        return chosen


def _widest(axes: Sequence[Axis]) -> Axis:
    return max(axes, key=lambda axis: len(axis.values))


def _successes(chart_id: str, apart: str, along: Axis, lines: Iterable[_Line]) -> Chart:
    series = [
        Series(name, [sweep.success(**held | {along.name: value}) for value in along.values])
        for name, sweep, held in lines
    ]
    title = f"Success, by {apart}"
    return Chart(chart_id, title, along.label, list(along.values.values()), series)


def _results(sweep: Sweep, apart: Axis) -> Chart:
    spreads = {name: sweep.results(**{apart.name: value}) for value, name in apart.values.items()}
    grades = sorted({grade for spread in spreads.values() for grade in spread})
    series = [
        Series(f"{name} (mean {float(spread.mean_of(int)):.1f})", [spread[each] for each in grades])
        for name, spread in spreads.items()
    ]
    title = f"Result of a success by {apart.label}"
    return Chart("results", title, "Result", list(map(str, grades)), series)
