// Renews the page in place, and only when it has changed, so that scrolling and selected text survive.
const interval = Number(document.currentScript.dataset.interval);

async function refresh() {
  try {
    const response = await fetch(location.href, { signal: AbortSignal.timeout(10000) });
    const fresh = new DOMParser().parseFromString(await response.text(), "text/html").querySelector("main");
    const shown = document.querySelector("main");
    if (fresh.innerHTML !== shown.innerHTML) {
      shown.replaceWith(fresh);
    }
    document.getElementById("stale").hidden = true;
  } catch {
    document.getElementById("stale").hidden = false;
  }
  setTimeout(refresh, interval);
}

setTimeout(refresh, interval);
