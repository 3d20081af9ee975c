// Keeps the keyboard's place when the page takes away the control that had it.

/** The control that had the focus last, and all that enclose it: on the page, and in a dialog. */
const trails = { page: /** @type {HTMLElement[]} */ ([]), dialog: /** @type {HTMLElement[]} */ ([]) };
let last = /** @type {HTMLElement | null} */ (null);

addEventListener("focusin", ({ target }) => {
  if (!(target instanceof HTMLElement)) return;
  last = target;
  const trail = [];
  for (let node = /** @type {HTMLElement | null} */ (target); node; node = node.parentElement) trail.push(node);
  trails[target.closest("dialog") ? "dialog" : "page"] = trail;
});

function restore() {
  if (!last || last.isConnected || document.activeElement !== document.body) return;
  const trail = trails[document.querySelector("dialog[open]") ? "dialog" : "page"];
  const heir = trail.find((node) => node.isConnected && node !== document.body);
  if (!heir) return;
  if (heir.tabIndex < 0) heir.tabIndex = -1;
  heir.focus({ preventScroll: true });
}

new MutationObserver(restore).observe(document.body, { childList: true, subtree: true });

export {};
