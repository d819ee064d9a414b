"""Tables in the thick of play, set up through the API."""


def firefight(server):
    """Two Rangers against four pirates on a map, with Ana up. Gives the GM's seat and Ana's."""
    gm = server.open_table("lightspeed", "Trouble at Korolev Station")
    ana, ben = gm.join("Ana"), gm.join("Ben")
    ana.do(
        "build",
        name="Mara Voss",
        characteristics={"Mental": 4, "Combat": 7, "Physical": 5, "Move": 4},
        skills={"Ranged Weapons": 7, "Evade": 4, "First Aid": 5, "Hand-to-Hand": 4},
    )
    ana.do("buy", gear={"Blaster Rifle": 1, "Advanced Force Screen": 1})
    ben.do("ready_made")
    gm.do("add_npcs", template="Pirate", count=4, hidden=1, concealed=False)
    gm.do("open_map", width=16, height=9)
    places = {"Mara Voss": "E4", "Ypsilon Bear": "C7", "Pirate": "K3", "Pirate 2": "J7"}
    for name, at in places.items():
        gm.do("place_token", on=name, at=at)
    gm.do("start_fight", dice=[6, 5, 5, 4, 4, 3, 3, 3, 3, 2, 3, 3, 2, 2, 3, 1, 2, 2])
    return gm, ana
