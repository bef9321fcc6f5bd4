/** @import { View } from "./types.js" */

/** The code with which the server closes the socket of a match that it does not have. */
const REFUSED = 1008;

/**
 * Listens to a match, and connects again whenever the line drops. The server sends the present
 * state first, so nothing is missed.
 * @param {string} path
 * @param {{view: (view: View) => void, trouble: (message: string) => void, lost: () => void}} on
 */
export function listen(path, on, delay = 250) {
  const socket = new WebSocket(new URL(path, location.href.replace(/^http/, "ws")));
  socket.onmessage = ({ data }) => {
    delay = 250;
    const message = JSON.parse(data);
    if (message.view) on.view(message.view);
    else on.trouble(message.trouble);
  };
  socket.onclose = ({ code }) => {
    if (code === REFUSED) return;
    on.lost();
    setTimeout(() => listen(path, on, Math.min(2 * delay, 3000)), delay);
  };
}
