// Trades the secret in a link's fragment for a cookie.

import "./page.js";

const form = document.getElementById("door");

function tryFragment() {
  const secret = decodeURIComponent(location.hash.slice(1));
  if (!form || !secret) return;
  history.replaceState(null, "", location.pathname);
  form.elements.secret.value = secret;
  form.requestSubmit();
}

tryFragment();
window.addEventListener("hashchange", tryFragment);
