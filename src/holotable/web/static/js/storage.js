// Drafts and preferences. Storage may be blocked or full, and the table works without it.

function store(area) {
  return {
    get(name) {
      try {
        return JSON.parse(window[area].getItem(name));
      } catch {
        return null;
      }
    },
    /** Keep a value, or with `null` forget it. */
    set(name, value) {
      try {
        if (value === null) window[area].removeItem(name);
        else window[area].setItem(name, JSON.stringify(value));
      } catch {}
    },
  };
}

export const onDevice = store("localStorage");
export const inTab = store("sessionStorage");
