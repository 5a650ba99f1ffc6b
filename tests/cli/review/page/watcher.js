// Stands between the marking page and its server, and notes what the tutor does. It knows nothing of the page's state.
export function watch(seed) {
  const log = { typed: [], keys: [], clicks: [], requests: [], givenUp: "", underWay: 0, sent: 0 };
  const network = { isRough: true };
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const sometimes = (share) => network.isRough && random() < share;
  const pause = () => new Promise((go) => setTimeout(go, sometimes(0.5) ? random() * 200 : 0));
  const boxesIn = (root) => [...root.querySelectorAll("input, textarea")].map((box) => box.value);

  const realFetch = window.fetch.bind(window);
  async function roughFetch(path, options) {
    await pause();
    if (sometimes(0.12)) throw new TypeError("the request is lost");
    const response = await realFetch(path, options);
    if (options && response.ok) {
      const { undo } = await response.clone().json();
      log.requests.push({ ...JSON.parse(options.body).change, displaced: undo?.edit.add ?? [] });
    }
    await pause();
    if (sometimes(0.06)) throw new TypeError("the answer is lost");
    return response;
  }
  window.fetch = (path, options) => {
    log.underWay += 1;
    if (options) log.sent += 1;
    // The page sends a request that has waited for this one only once it has read the answer.
    const countAsDone = () => setTimeout(() => (log.underWay -= 1), 100);
    return roughFetch(path, options).finally(countAsDone);
  };

  const listen = (kind, note) => addEventListener(kind, note, { capture: true });
  let before = "";
  listen("beforeinput", ({ target }) => (before = target.value ?? ""));
  listen("input", ({ target }) => {
    const isSearch = target.id === "search";
    const deleted = [...before].filter((letter) => !target.value.includes(letter)).join("");
    log.givenUp += isSearch ? before + target.value : deleted;
    before = "";
    const form = target.form ?? target.closest("details")?.querySelector("form");
    if (!form) return;
    const ticked = [...(form.closest("details")?.querySelectorAll(":checked") ?? [])];
    const students = ticked.map((box) => JSON.parse(box.dataset.target).student);
    if (!form.matches(".together")) students.push(location.hash.slice(1));
    log.typed.push({ students, field: form.dataset.key, boxes: boxesIn(form) });
  });
  listen("keydown", ({ key, target }) => {
    log.keys.push({ key, isText: target.matches("textarea, select, input:not([type=checkbox])") });
    // The words that found a comment to reuse were only a search.
    const picksOffer = key === "Enter" && target.form?.querySelector(".chosen");
    if (picksOffer) log.givenUp += boxesIn(target.form).join();
    if (target.matches("select")) log.givenUp += key;
  });
  listen("click", ({ target }) => {
    const does = target.closest("[data-does]")?.dataset.does ?? "";
    log.clicks.push(does);
    if (does !== "reuse" && !does.startsWith("discard")) return;
    const holder = target.closest("#drafts li, form, aside");
    log.givenUp += holder.textContent + boxesIn(holder).join();
  });
  Object.assign(window, { log, network });
}
