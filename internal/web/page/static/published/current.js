// Moves on to the present version of a published page. A cache may serve the HTML of an earlier one, or a tab may still
// show it, when its files have gone from the host. This script stands in the HTML itself, so that it is always there.

(() => {
  const versionIn = (/** @type {string} */ text) => text.match(/kingmaker-[0-9a-f]{12}/)?.[0];
  const own = versionIn(document.querySelector("link[rel=icon]")?.getAttribute("href") ?? "");
  const here = new URL(location.href);
  const tried = here.searchParams.get("version");
  if (tried) {
    here.searchParams.delete("version");
    history.replaceState(history.state, "", here);
  }

  async function check() {
    // A query that is new gets past the host's own cache too.
    const response = await fetch(`${location.pathname}?${Date.now()}`, { cache: "no-store" });
    const present = versionIn(await response.text());
    if (!present || present === own || present === tried) return;
    const there = new URL(location.href);
    there.searchParams.set("version", present);
    dispatchEvent(new CustomEvent("outdated", { detail: there.searchParams }));
    location.replace(there);
  }

  if (location.protocol === "file:") return;
  const checkQuietly = () => void check().catch(() => {}); // it may be offline
  addEventListener("error", checkQuietly);
  checkQuietly();
})();
