// Stays connected to a table: by its socket or, where that is missing or blocked, by long polls.

import { isFinal } from "./errors.js";
import { isHidden, overPolls } from "./polls.js";
import { overSocket } from "./socket.js";
import { backoff, pause } from "./waiting.js";

/** @import { Refusal, RequestOptions, SocketMessage, SocketOpening, Update } from "./index.js" */

/**
 * @typedef {object} Source How to reach one table. Both ways go on from the last update that was taken.
 * @property {string} socketUrl
 * @property {() => SocketOpening} opening
 * @property {(seconds: number, options: RequestOptions) => Promise<Update>} poll It does not retry.
 * @property {number} patience
 *
 * @typedef {object} Line One socket, or one run of polls.
 * @property {Promise<unknown>} ended Gives the cause, if one is known.
 * @property {(move: object, timeout: number) => Promise<SocketMessage | undefined>} [send] Gives nothing if no answer
 *   comes in time.
 *
 * @typedef {(source: Source, onUpdate: (update: Update) => void, signal: AbortSignal) => Line} Transport
 */

/**
 * @param {Source} source
 * @param {{onUpdate: (update: Update) => void, onCut: () => void, onEnd: (refusal: Refusal) => void}} listener
 */
export function stayConnected(source, { onUpdate, onCut, onEnd }) {
  const hasSockets = typeof WebSocket === "function";
  let [usesSocket, isStopped, failures] = [hasSockets, false, 0];
  // After an outage, a socket's failure says nothing of whether sockets are blocked.
  let hadOutage = false;
  // Nor does one failure, so polls give way to a trial of the socket, ever more seldom.
  let [trialAt, trialGap, isTrial] = [0, source.patience, false];
  let attempt = new AbortController();
  /** @type {Line | undefined} */
  let line;

  /** @param {AbortSignal} signal */
  async function connect(signal) {
    let worked = false;
    /** @param {Update} update */
    function hear(update) {
      if (signal.aborted) return;
      const mayTrySocket = hasSockets && !usesSocket && (hadOutage || Date.now() > trialAt);
      [worked, failures, hadOutage, isTrial] = [true, 0, false, mayTrySocket];
      onUpdate(update);
      if (!mayTrySocket) return;
      usesSocket = true;
      attempt.abort();
    }

    const cause = await open(hear, signal);
    if (signal.aborted) return;
    if (isFinal(cause)) return onEnd(cause);
    if (!isTrial) onCut();
    isTrial = false;
    if (usesSocket && !worked) {
      if (!hadOutage) trialGap *= 4;
      [usesSocket, trialAt] = [false, Date.now() + trialGap];
    } else {
      hadOutage = true;
      await pause(backoff(failures++, cause), signal);
    }
  }

  /** @param {(update: Update) => void} hear @param {AbortSignal} signal */
  function open(hear, signal) {
    try {
      line = (usesSocket ? overSocket : overPolls)(source, hear, signal);
      return line.ended;
    } catch (error) {
      return error; // a page's security policy can forbid sockets
    }
  }

  async function run() {
    while (!isStopped) {
      attempt = new AbortController();
      await connect(attempt.signal);
    }
  }

  // A phone that slept may hold a connection that only looks open.
  function wake() {
    if (!isHidden() || !usesSocket) attempt.abort();
  }

  /** @param {"addEventListener" | "removeEventListener"} method */
  function listen(method) {
    globalThis.document?.[method]?.("visibilitychange", wake);
    globalThis[method]?.("online", wake);
  }

  listen("addEventListener");
  run();
  return {
    /** @param {object} move @param {number} timeout */
    send: (move, timeout) => line?.send?.(move, timeout),
    reconnect: () => attempt.abort(),
    stop() {
      isStopped = true;
      listen("removeEventListener");
      attempt.abort();
    },
  };
}
