import pytest

from tests.printing.reading import pages, text


def fetch(seat, path="", **params):
    return seat.server.client(seat.token).get(f"/t/{seat.table}/print{path}", **params)


def table_with(server, secret_foe, note):
    gm = server.open_table("lifepath")
    ann = gm.join("Ann")
    path = {"trait": "Angry", "ancestry": "Argon", "upbringing": "Fringer", "career": "Medic"}
    ann.do("build", name="Korr", **path)
    gm.do("add_npcs", template="Bandit")
    gm.do("override", on="Bandit", number="Brawn", value=len(note))
    gm.do("add_npcs", template=secret_foe, hidden=1)
    gm.do("note", text=note)
    return gm, ann


def all_that_prints(seat, ids):
    replies = [fetch(seat, "/sheet", of=each) for each in ids]
    replies += [fetch(seat, f"/{kind}") for kind in ("blank", "rules", "npcs", "stock")]
    drawn = [
        [page.get_contents().get_data() for page in pages(reply.content)]
        if reply.is_success
        else reply.text
        for reply in replies
    ]
    return [*drawn, fetch(seat).text.replace(seat.table, "")]


def test_tables_that_differ_only_in_secrets_print_the_same_for_a_player(shared_server):
    gm, ann = table_with(shared_server, "Assassin", "The envoy lies")
    other_gm, other_ann = table_with(shared_server, "Xenomorph", "It leaks")
    ids = [card["id"] for card in gm.view()["cards"] if card["id"].startswith("#")]
    assert len(ids) == 4
    assert all_that_prints(ann, ids) == all_that_prints(other_ann, ids)
    assert all_that_prints(gm, ids) != all_that_prints(other_gm, ids)
    assert [fetch(ann, "/sheet", of=each).is_success for each in ids] == [True, False, False, False]


@pytest.mark.parametrize(
    ("kind", "words"), [("npcs", "Assassin"), ("stock", "Gobber"), ("invite", "Scan this")]
)
def test_cards_and_the_invite_are_the_gms_alone(shared_server, kind, words):
    gm, ann = table_with(shared_server, "Assassin", "A note")
    reply = fetch(gm, f"/{kind}", paper="letter")
    assert reply.headers["content-type"] == "application/pdf"
    assert words in text(reply.content)
    assert fetch(ann, f"/{kind}").status_code == 403
    assert fetch(gm.holding(None), f"/{kind}").status_code == 401


def test_a_wrong_paper_or_kind_is_refused_with_a_hint(shared_server):
    gm = shared_server.open_table("lifepath")
    assert "Did you mean “letter”" in fetch(gm, "/rules", paper="leter").text
    assert "Did you mean “rules”" in fetch(gm, "/rule").text


def test_a_sheet_is_saved_under_its_own_name_and_the_turn_order_is_not_offered(shared_server):
    gm, ann = table_with(shared_server, "Assassin", "A note")
    gm.do("start_fight")
    korr = next(card["id"] for card in gm.view()["cards"] if card["sheet"]["title"] == "Korr")
    assert (
        fetch(ann, "/sheet", of=korr).headers["content-disposition"].endswith("korr-sheet-a4.pdf")
    )
    assert "Round 1" not in fetch(ann).text
