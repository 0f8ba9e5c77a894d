// Stays connected to a table: by its socket or, where that is blocked, by its stream.

import { isRefusal } from "./refusal.js";
import { overSocket } from "./socket.js";
import { overStream } from "./stream.js";

/** @import { Update } from "./types.js" */

/**
 * @typedef {object} Line One connection.
 * @property {string} path The table's.
 * @property {string} [token]
 * @property {number} after
 * @property {string} check
 * @property {AbortSignal} signal
 * @property {() => void} onLife
 * @property {(update: Update) => void} onUpdate
 * @property {(error?: unknown) => void} onClose
 *
 * @typedef {(line: Line) => () => unknown} Transport Gives a way to ask for a sign of life.
 */

const QUIET = 2500;
const ANSWER = 3500;

/**
 * @param {object} options
 * @param {string} options.path
 * @param {string} [options.token]
 * @param {number} options.after
 * @param {(update: Update) => void} options.onUpdate
 * @param {() => void} options.onCut
 * @param {(refusal: import("./refusal.js").Refusal) => void} options.onEnd The token or the table is gone.
 */
export function follow({ path, token, after, onUpdate, onCut, onEnd }) {
  let line = new AbortController();
  let transport = overSocket;
  let socketHasWorked = false;
  let timer = 0;
  let failures = 0;
  let check = "";

  /** @param {() => void} next @param {number} delay */
  function later(next, delay) {
    clearTimeout(timer);
    timer = window.setTimeout(next, delay);
  }

  function connect() {
    disconnect();
    // A browser allows a site six plain connections, so a hidden tab must not sit on one.
    if (document.hidden && transport === overStream) return;
    line = new AbortController();
    const { signal } = line;
    let worked = false;

    function onLife() {
      if (signal.aborted) return;
      later(() => {
        later(onClose, ANSWER);
        probe();
      }, QUIET);
    }

    /** @param {Update} update */
    function hear(update) {
      if (signal.aborted) return;
      [worked, failures, after, check] = [true, 0, update.next_after, update.next_check];
      onUpdate(update);
      if (transport === overSocket) socketHasWorked = true;
      else if (socketHasWorked) {
        // It was the server that was away, and not the socket that is blocked.
        [transport, socketHasWorked] = [overSocket, false];
        connect();
      }
    }

    /** @param {unknown} [error] */
    function onClose(error) {
      if (signal.aborted) return;
      disconnect();
      if (isRefusal(error, "unauthorized", "table_not_found")) {
        stop();
        return onEnd(error);
      }
      if (!worked) transport = transport === overSocket ? overStream : overSocket;
      onCut();
      // Jitter keeps a room of phones from all returning at once.
      later(connect, Math.min(250 * 2 ** failures++, 3000) * (0.5 + Math.random()));
    }

    const probe = transport({ path, token, after, check, signal, onLife, onUpdate: hear, onClose });
    later(onClose, QUIET + ANSWER);
  }

  function disconnect() {
    clearTimeout(timer);
    line.abort();
  }

  // A phone that slept may hold a connection that only looks open.
  function wake() {
    if (!document.hidden || transport === overStream) connect();
  }

  function stop() {
    disconnect();
    document.removeEventListener("visibilitychange", wake);
    removeEventListener("online", wake);
  }

  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
  connect();
  return { stop, reconnect: connect };
}
