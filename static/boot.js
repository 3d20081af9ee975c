// Runs the first screen. The program is fetched at the first sign of use, and is then handed
// whatever the user brings.

/** @typedef {(File | FileSystemEntry)[] | "paste" | "forget" | "remember"} Brought */

/** @type {Promise<void> | undefined} */
let started;

/**
 * @param {string} message
 * @returns {void}
 */
function tell(message) {
  const notice = document.getElementById("starting");
  notice?.replaceChildren(message);
  notice?.removeAttribute("hidden");
}

/** @returns {Promise<void>} */
async function load() {
  // The page finds its workers and samples beside this script, in its own release's folder.
  document.documentElement.dataset.assets = new URL("./", import.meta.url).href;
  const patience = setTimeout(() => tell("Starting textkin…"), 400);
  try {
    /** @type {{ default: () => Promise<unknown> }} */
    const app = await import(new URL("app.js", import.meta.url).href);
    await Promise.all([app.default(), import(new URL("focus.js", import.meta.url).href)]);
    await new Promise((isListening) => setTimeout(isListening));
  } catch (error) {
    tell(
      "textkin could not start. Check your connection, and reload the page. It needs Chrome or Edge 103, " +
        `Firefox 114, Safari 16.4 or something newer. (${error})`,
    );
  } finally {
    clearTimeout(patience);
  }
}

/** @returns {Promise<void>} */
function start() {
  document.querySelector("#first-screen main")?.setAttribute("data-busy", "true");
  return (started ??= load());
}

/**
 * @param {Brought} detail
 * @returns {Promise<void>}
 */
async function handOver(detail) {
  document.documentElement.dataset.handingOver = "";
  await start();
  dispatchEvent(new CustomEvent("brought", { detail }));
  // The program says that it is busy once it has drawn itself.
  requestAnimationFrame(() => setTimeout(() => delete document.documentElement.dataset.handingOver));
}

/**
 * Dragged text or links are none of our business.
 * @param {DragEvent} event
 * @returns {DataTransfer | undefined}
 */
function claimFiles(event) {
  if (!event.dataTransfer?.types.includes("Files")) return undefined;
  event.preventDefault();
  return event.dataTransfer;
}

/** @returns {boolean} */
function hasBeenUsed() {
  try {
    return Object.keys(localStorage).some((key) => key.startsWith("textkin "));
  } catch {
    return false;
  }
}

addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLElement)) return;
  if (target.id === "paste") handOver("paste");
  if ("opensPicker" in target.dataset && target.nextElementSibling instanceof HTMLInputElement) {
    target.nextElementSibling.click();
  }
});
/** @param {Event} event */
function closeMenu(event) {
  const menu = document.querySelector(".menu[open]");
  const isOnFold = event.target instanceof Element && event.target.matches(".menu[open] summary");
  if (!menu || (event instanceof KeyboardEvent ? event.key !== "Escape" : isOnFold)) return;
  if (menu.contains(document.activeElement)) menu.querySelector("summary")?.focus();
  menu.removeAttribute("open");
}
// Before the page acts on the click, so that a dialog hands the focus back to something in sight.
addEventListener("click", closeMenu, { capture: true });
addEventListener("keydown", closeMenu);
addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLInputElement)) return;
  if (target.id === "remember") handOver(target.checked ? "remember" : "forget");
  if (target.files?.length) {
    handOver([...target.files]);
    // So that the same files can be chosen again.
    target.value = "";
  }
});
addEventListener("dragover", (event) => {
  const transfer = claimFiles(event);
  if (!transfer) return;
  transfer.dropEffect = "copy";
  document.body.classList.add("dragging");
});
addEventListener("dragleave", (event) => event.relatedTarget || document.body.classList.remove("dragging"));
addEventListener("drop", (event) => {
  document.body.classList.remove("dragging");
  // The items can be taken only during the event.
  const taken = [...(claimFiles(event)?.items ?? [])].flatMap((item) => {
    const entry = item.webkitGetAsEntry();
    return (entry?.isDirectory ? entry : item.getAsFile()) ?? [];
  });
  if (taken.length > 0) handOver(taken);
});
addEventListener("hashchange", start);

document.querySelector("#first-screen main")?.setAttribute("data-busy", "false");
if (location.hash.length > 1 || hasBeenUsed()) start();
// It fetches the rest in the background, and keeps it for use offline. A browser may refuse that,
// as in a private window.
navigator.serviceWorker?.register("service-worker.js").catch(() => {});

export {};
