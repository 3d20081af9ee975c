// Starts the page, and says so plainly if this browser cannot.

/** @returns {Promise<void>} */
async function start() {
  // The page finds its workers and samples beside this script, in its own release's folder.
  document.documentElement.dataset.assets = new URL("./", import.meta.url).href;
  /** @type {{ default: () => Promise<unknown> }} */
  const app = await import(new URL("app.js", import.meta.url).href);
  await app.default();
}

try {
  await start();
  // Working offline is a bonus: a browser may refuse it, as in a private window.
  navigator.serviceWorker?.register("service-worker.js").catch(() => {});
} catch (error) {
  document.getElementById("starting")?.replaceChildren(
    "textkin could not start. Reload the page. It needs Chrome or Edge 96, Firefox 114, " +
      `Safari 16.4 or something newer. (${error})`,
  );
}
