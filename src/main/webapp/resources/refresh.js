// Refreshes the page by changing only the nodes that differ, so that focus, scroll position and typed text are kept.
const interval = Number(document.currentScript.dataset.interval);
document.documentElement.classList.add("scripted");

// A node is only ever patched into one with the same key. So a focused row, link or Copy button keeps its meaning or
// is removed, and never turns into another one.
function key(node) {
  const name = node.dataset?.key ?? node.getAttribute?.("id") ?? node.getAttribute?.("href") ?? "";
  return `${node.nodeName} ${name}`;
}

function patch(shown, fresh) {
  if (shown.nodeType !== Node.ELEMENT_NODE) {
    if (shown.data !== fresh.data) shown.data = fresh.data;
  } else if (!shown.isEqualNode(fresh)) {
    patchAttributes(shown, fresh);
    patchChildren(shown, fresh);
  }
}

function patchAttributes(shown, fresh) {
  for (const name of new Set([...shown.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    // The reader decides which details are open.
    if (name === "open" || value === shown.getAttribute(name)) continue;
    if (value === null) shown.removeAttribute(name);
    else shown.setAttribute(name, value);
  }
}

function patchChildren(shown, fresh) {
  const unused = new Map();
  for (const node of shown.childNodes) unused.set(key(node), [...(unused.get(key(node)) ?? []), node]);
  const wanted = [...fresh.childNodes].map(node => {
    const match = unused.get(key(node))?.shift();
    if (match) patch(match, node);
    return match ?? node;
  });
  [...unused.values()].flat().forEach(node => node.remove());
  wanted.forEach((node, i) => shown.childNodes[i] === node || shown.insertBefore(node, shown.childNodes[i] ?? null));
}

function show(fresh) {
  const focused = document.activeElement;
  patch(document.body, fresh.body);
  // Moving a node takes the focus from it.
  if (focused !== document.activeElement && focused.isConnected) focused.focus({ preventScroll: true });
  document.title = fresh.title;
}

// The next answer undoes all of this, because it is patched like any other difference.
function showUnreachable(problem) {
  const words = problem.split(/[,.]/)[0];
  document.title = `${words} \u00b7 hostname-operator`;
  document.body.classList.add("stale");
  const banner = document.getElementById("unreachable");
  const warning = `${problem} What you see may be out of date.`;
  if (banner.textContent !== warning) Object.assign(banner, { textContent: warning, hidden: false });
  for (const [id, text] of [["headline", words], ["freshness", "Out of date"]]) {
    const element = document.getElementById(id);
    if (element && element.textContent !== text) Object.assign(element, { textContent: text, className: "bad" });
  }
}

async function refresh() {
  try {
    const response = await fetch(location.href, { signal: AbortSignal.timeout(10000) });
    const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
    if (response.status === 401 || response.status === 403) return location.reload();
    if (fresh.getElementById("freshness")) show(fresh);
    // The sign-in form says why tokens cannot be checked. Any other answer, such as a proxy's error page, throws.
    else showUnreachable(fresh.getElementById("refusal").textContent);
  } catch {
    showUnreachable("The operator is not responding.");
  }
  setTimeout(refresh, interval);
}

document.addEventListener("click", async ({ target }) => {
  if (!target.matches(".copy")) return;
  const code = target.previousElementSibling;
  getSelection().selectAllChildren(code);
  // There is no clipboard over plain HTTP to another host. The command then stays selected.
  await navigator.clipboard?.writeText(code.textContent);
  target.textContent = navigator.clipboard ? "Copied" : "Selected";
});

// After Back, a browser restores what was typed last, which is the search of the page that was left.
addEventListener("pageshow", ({ persisted }) => persisted && document.querySelectorAll("form").forEach(form => form.reset()));

setTimeout(refresh, interval);
