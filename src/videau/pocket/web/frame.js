/**
 * The first script of every screen, which runs in the shell's frame. It gives the screen what a
 * server would: answers to `fetch`, a socket, and addresses that start with "/".
 */
(() => {
  /** @type {import("./shell.js").Shell} */
  const shell = /** @type {any} */ (parent).videau;
  const root = shell.root.pathname.slice(0, -1);
  const leaving = new AbortController();
  addEventListener("pagehide", (event) => event.persisted || leaving.abort());
  document.documentElement.dataset.root = root;

  /** An address as the app knows it; null for another site's. @param {string} written */
  function inApp(written) {
    const { origin, pathname, search, hash } = new URL(written, location.href);
    const isWhole = !written.startsWith("/") && pathname.startsWith(`${root}/`);
    return origin === location.origin ? pathname.slice(isWhole ? root.length : 0) + search + hash : null;
  }

  window.fetch = async (address, options) => {
    const request = new Request(address, options);
    const asked = {
      method: request.method,
      address: `${inApp(`${address}`)}`.split("#")[0],
      headers: [...request.headers],
      body: options?.body instanceof Blob ? options.body : await request.blob(),
    };
    const { status, headers, body } = await shell.ask(asked, [leaving.signal, request.signal]);
    return new Response(body.size ? body : null, { status, headers });
  };

  // @ts-expect-error It has only what the screens use.
  window.WebSocket = class {
    static OPEN = 1;
    readyState = 0;
    /** @type {((event: {data: string}) => void) | null} */
    onmessage = null;
    /** @type {((event: {code: number}) => void) | null} */
    onclose = null;

    /** @param {URL} address */
    constructor(address) {
      this.port = shell.open({ type: "websocket", address: address.pathname, headers: [] });
      this.port.onmessage = ({ data }) => {
        if (data.type === "websocket.accept") this.readyState = 1;
        else if (data.type === "websocket.send") this.onmessage?.({ data: data.text });
        else if (this.readyState !== 3) {
          this.readyState = 3;
          this.onclose?.({ code: data.code ?? 1006 });
        }
      };
      this.port.postMessage({ type: "websocket.connect" });
      leaving.signal.addEventListener("abort", () => this.close());
    }

    /** @param {string} text */
    send(text) {
      this.port.postMessage({ type: "websocket.receive", text });
    }

    close() {
      this.port.postMessage({ type: "websocket.disconnect", code: 1000 });
    }
  };

  for (const name of /** @type {const} */ (["pushState", "replaceState"])) {
    const change = history[name].bind(history);
    history[name] = (state, title, address) => {
      change(state, title, root + inApp(`${address}`));
      shell.follow();
    };
  }
  // A frame gets neither the keys nor its `autofocus` by itself.
  addEventListener("DOMContentLoaded", () => {
    focus();
    const first = document.querySelector("[autofocus]:not(dialog *)");
    if (first instanceof HTMLElement && document.activeElement === document.body) first.focus();
  });
  for (const name of ["DOMContentLoaded", "popstate", "hashchange"]) addEventListener(name, () => shell.follow());

  /** @param {Event} event */
  const linkOf = (event) => (event.target instanceof Element ? event.target.closest("a[href]") : null);

  addEventListener("click", (event) => {
    const written = linkOf(event)?.getAttribute("href");
    const address = written && !written.startsWith("#") && inApp(written);
    if (!address || event.defaultPrevented) return;
    event.preventDefault();
    if (/\/export\?/.test(address)) shell.download(address);
    else shell.go(address);
  });

  // "Copy link" and "Open in a new tab" read the link as it stands.
  for (const name of ["contextmenu", "auxclick"]) {
    addEventListener(name, (event) => {
      const link = linkOf(event);
      const address = link && inApp(`${link.getAttribute("href")}`);
      if (address) link.setAttribute("href", location.origin + root + address);
    });
  }

  addEventListener("submit", (event) => {
    const form = /** @type {HTMLFormElement} */ (event.target);
    const method = event.submitter?.getAttribute("formmethod") ?? form.method;
    if (event.defaultPrevented || method === "dialog") return;
    form.action = location.origin + root + inApp(form.getAttribute("action") ?? "");
    if (shell.isReady) return;
    event.preventDefault();
    shell.onceReady(() => form.requestSubmit(event.submitter));
  });
})();
