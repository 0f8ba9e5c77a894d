// One WebSocket to a table, which carries updates one way and moves the other.

import { Refusal } from "./errors.js";

/** @import { SocketMessage } from "./index.js" */
/** @import { Transport } from "./connection.js" */

const MOST_CHARACTERS = 5000; // at three bytes each, well within what the server takes in one message

/** @type {Transport} */
export function overSocket({ socketUrl, opening, patience }, onUpdate, signal) {
  /** @type {Map<string | undefined, (answer?: SocketMessage) => void>} */
  const unanswered = new Map();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  /** @type {(refusal?: Refusal) => void} */
  let resolve;
  let [isAsking, isLive, moves] = [false, false, 0];
  const ended = new Promise((it) => {
    resolve = it;
  });
  const socket = new WebSocket(socketUrl);

  /** It does not wait for the close, which a dead line would never confirm. @param {Refusal} [refusal] */
  function end(refusal) {
    clearTimeout(timer);
    isLive = false;
    socket.onopen = socket.onmessage = socket.onclose = socket.onerror = null;
    socket.close();
    for (const answer of unanswered.values()) answer();
    resolve(refusal);
  }

  function expectAnswer() {
    if (isAsking) return;
    clearTimeout(timer);
    [isAsking, timer] = [true, setTimeout(end, patience)];
  }

  /** @param {object} message */
  function ask(message) {
    socket.send(JSON.stringify(message));
    expectAnswer();
  }

  socket.onopen = () => ask(opening());
  socket.onclose = socket.onerror = () => end();
  socket.onmessage = ({ data }) => {
    /** @type {SocketMessage} */
    const message = JSON.parse(data);
    clearTimeout(timer);
    [isAsking, timer] = [false, setTimeout(ask, patience, { type: "ping" })];
    if (message.type === "update" && message.update) {
      isLive = true;
      onUpdate(message.update);
    } else if (message.id !== undefined) {
      unanswered.get(message.id)?.(message);
      unanswered.delete(message.id);
    } else if (message.problem) end(new Refusal(message.problem));
  };
  signal.addEventListener("abort", () => end());
  expectAnswer();

  return {
    ended,
    async send(move, timeout) {
      if (!isLive || socket.readyState !== 1 || JSON.stringify(move).length > MOST_CHARACTERS)
        return undefined;
      const id = String(++moves);
      ask({ id, ...move });
      return new Promise((give) => {
        const limit = setTimeout(give, timeout);
        unanswered.set(id, (answer) => {
          clearTimeout(limit);
          give(answer);
        });
      });
    },
  };
}
