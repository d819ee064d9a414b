from holotable.lab.forecasts import USUAL_FIGHTS, USUAL_MARGIN
from holotable.lab.solo import playable
from holotable.web.lab.reports import as_it_stands
from tests.lab.real_fights import cast_table


def test_a_gms_forecast_of_a_one_sided_fight_stops_once_it_is_sharp_enough():
    table = cast_table(playable("guts-lasers"), ["Nemesis"] * 4, ["Minion"])
    *_, ([(_, forecast)], done) = as_it_stands("guts-lasers", table.state.pieces)
    assert done == 1
    assert forecast.margin <= USUAL_MARGIN
    assert forecast.fights < USUAL_FIGHTS
