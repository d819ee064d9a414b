"""Checks that every page must pass: axe in both themes, big targets and no sideways scroll."""

from axe_playwright_python.sync_playwright import Axe

_AXE = Axe().axe_script

_AUDIT = """async () => {
  const faults = [];
  const front = document.querySelector("dialog[open]") ?? document;
  const wcag = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
  // axe gives up on text over a gradient, so each is flattened to its strongest colour.
  const flat = new CSSStyleSheet();
  flat.replaceSync(`* { background-image: none !important; mask: none !important }
    body { background: color-mix(in srgb, var(--accent) 11%, var(--void)) !important }
    #latest, .premise, .my-tables > li { background: var(--tint) !important }`);
  document.adoptedStyleSheets = [flat];
  const themes = { light: ["color-contrast"], dark: wcag };
  for (const [theme, runOnly] of Object.entries(themes)) {
    document.documentElement.dataset.theme = theme;
    const { violations } = await axe.run(front, { runOnly, resultTypes: ["violations"] });
    for (const { id, nodes: [node] } of violations) {
      faults.push(`${theme}: ${id}: ${node.html.slice(0, 120)}: ${node.failureSummary}`);
    }
  }
  for (const target of front.querySelectorAll("button, a, summary, input, textarea, select")) {
    const { width, height } = target.getBoundingClientRect();
    const inProse = target.matches("p a");
    if (target.checkVisibility() && !inProse && Math.min(width, height) < 43.5) {
      faults.push(`${width}×${height} is too small to touch: ${target.outerHTML.slice(0, 120)}`);
    }
  }
  for (const area of document.querySelectorAll("html, main, .drawer-body")) {
    if (area.scrollWidth > area.clientWidth + 1) faults.push(`${area.localName} scrolls sideways`);
  }
  document.adoptedStyleSheets = [];
  return faults;
}"""


def audit(device):
    """What is wrong with the page as it stands. Only colour differs between the themes."""
    if not device.page.evaluate("'axe' in window"):
        device.page.evaluate(_AXE)
    return device.page.evaluate(_AUDIT)
