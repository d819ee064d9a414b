// Not a module: it must run before the first paint, or a light page would flash dark.
try {
  document.documentElement.dataset.theme = JSON.parse(localStorage.getItem("theme")) ?? "dark";
} catch {
  // Storage is blocked, and the page stays dark.
}
