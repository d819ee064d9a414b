from tests.servers import Seat


def seat_of(device):
    """For the API, the GM's seat that a page has taken by itself."""
    cookies = device.connected().page.context.cookies()
    cookie = next(each for each in cookies if each["name"] == "seat")
    table = cookie["path"].rpartition("/")[2]
    invite = Seat(device.room.server, table, cookie["value"], "").view()["invite"]
    return Seat(device.room.server, table, cookie["value"], invite)
