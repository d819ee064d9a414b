"""The morph, against the browser's own parser, on random pairs of trees."""

from random import Random

import pytest

TAGS = ("div", "span", "section", "b")
ATTRIBUTES = ("class", "title", "lang", "data-x")

MORPH = """async (pairs) => {
  const { morph } = await import("/static/js/morph.js");
  const stage = document.body.appendChild(document.createElement("div"));
  const wanted = document.createElement("div");
  return pairs.filter(([before, after]) => {
    stage.innerHTML = before;
    wanted.innerHTML = after;
    const keyed = () => [...stage.querySelectorAll(":scope > [data-key]")];
    const old = new Map(keyed().map((node) => [node.dataset.key, node]));
    const focused = stage.querySelector(":scope > [tabindex]");
    focused?.focus();
    morph(stage, after);
    const kept = keyed().every((node) => (old.get(node.dataset.key) ?? node) === node);
    const stillFocused = !focused?.isConnected || document.activeElement === focused;
    return !(stage.isEqualNode(wanted) && kept && stillFocused);
  });
}"""


def siblings(random, depth=3):
    keys = random.sample(range(8), 8)
    nodes = []
    for _ in range(random.randrange(7 if depth else 1)):
        attributes = "".join(
            f' {name}="{random.randrange(3)}"'
            for name in random.sample(ATTRIBUTES, random.randrange(3))
        )
        match random.randrange(4):
            case 0:
                nodes.append(random.choice(("one", "two", " ", "&lt;b&gt;")))
            case 1:
                tag = random.choice(TAGS)
                nodes.append(f"<{tag}{attributes}>{siblings(random, depth - 1)}</{tag}>")
            case _:
                key = keys.pop()
                attributes += f' data-key="{key}"' + ' tabindex="0"' * (key % 3 == 0)
                nodes.append(f"<div{attributes}>{siblings(random, depth - 1)}</div>")
    return "".join(nodes)


@pytest.fixture
def page(room):
    return room.device().visit("/").page


def test_a_morphed_tree_equals_a_fresh_one_and_keeps_its_keyed_nodes_and_focus(page):
    random = Random(1)
    assert page.evaluate(MORPH, [(siblings(random), siblings(random)) for _ in range(600)]) == []


def test_a_morph_leaves_typing_and_open_folds_alone_and_updates_other_fields(page):
    fields = '<details><summary>s</summary></details><input id="a" value="{0}"><input value="{0}">'
    page.evaluate("html => document.querySelector('main').innerHTML = html", fields.format("old"))
    page.locator("summary").click()
    page.locator("#a").fill("half typed")
    page.keyboard.press("ArrowLeft")
    page.evaluate(
        """async html => (await import("/static/js/morph.js"))
            .morph(document.querySelector("main"), html)""",
        "<p>News</p>" + fields.format("new"),
    )
    page.keyboard.type("!")
    assert [box.input_value() for box in page.locator("input").all()] == ["half type!d", "new"]
    assert page.locator("details[open]").count() == 1
