// A table that is kept up to date, and the moves that can be made at it.

import { stayConnected } from "./connection.js";
import { isFinal, isLasting, Refusal, stopped } from "./errors.js";
import { tablePath } from "./http.js";
import { randomKey } from "./keys.js";
import { createStore, tell } from "./store.js";
import { backoff, onAbort, pause, unlessAborted } from "./waiting.js";

/** @import { Action, FollowOptions, LiveTable, MoveOptions, RequestOptions, Snapshot, Update } from "./index.js" */

/** @param {import("./http.js").Http} http @param {string} id @param {FollowOptions} options @returns {LiveTable} */
export function follow(http, id, options) {
  if (typeof options !== "object") throw new TypeError("Give the token as an option: follow(id, { token }).");
  const { token, seat, external_id, layout, after, history = 100, patience = 8000, onUpdate } = options;
  const [path, view, closing] = [tablePath(id), { seat, external_id, layout }, new AbortController()];
  const store = createStore(/** @type {Snapshot} */ ({ events: [], connected: false, closed: false }));
  /** Where the next update must go on from. @type {{after: number, check?: string} | undefined} */
  let position;
  /** Events up to this one are only history, and are not for `onUpdate`. */
  let known = 0;
  /** @type {ReturnType<typeof stayConnected> | undefined} */
  let connection;
  let forgetSignal = () => {};

  /** @param {number} wait @param {RequestOptions} more @returns {Promise<Update>} */
  function poll(wait, more) {
    const query = Object.entries({ ...view, ...position, wait })
      .filter(([, value]) => value !== undefined && value !== null)
      .map(([name, value]) => `${name}=${encodeURIComponent(value ?? "")}`);
    return http.request("GET", `${path}/events?${query.join("&")}`, { token, retryFor: 0, ...more });
  }

  /** The first read gives the table, and with it the version from which its history is counted. */
  async function start() {
    const { signal } = closing;
    for (let failures = 0; !signal.aborted && !position; failures++) {
      try {
        connect(await poll(0, { signal }));
      } catch (error) {
        if (isFinal(error) || error instanceof TypeError) return close(error);
        if (!signal.aborted && !position) store.change({ error: /** @type {Error} */ (error) });
        await pause(backoff(failures, error), signal);
      }
    }
  }

  /** @param {Update} first */
  function connect({ table, layout }) {
    if (closing.signal.aborted || position) return;
    known = after ?? table.version;
    position = { after: after ?? Math.max(table.version - history, 0) };
    const socketUrl = `${http.url.replace(/^http/i, "ws")}${path}/socket`;
    connection = stayConnected(
      { socketUrl, opening: () => ({ token, ...view, ...position }), poll, patience },
      { onUpdate: (update) => take(update, true), onCut, onEnd: close },
    );
    store.change({ table, layout, error: undefined });
  }

  function onCut() {
    if (store.get().connected) store.change({ connected: false });
  }

  /** Updates can overlap, since `catchUp` races with the connection. @param {Update} update @param {boolean} connected */
  function take(update, connected) {
    const [{ table, layout, reset, next_after, next_check }, had, last] = [
      update,
      store.get(),
      position?.after ?? 0,
    ];
    if (!reset && (next_after < last || (next_after === last && next_check === position?.check))) {
      if (connected !== had.connected) store.change({ connected });
      return;
    }
    position = { after: next_after, check: next_check };
    if (reset) known = 0;
    const fresh = update.events.filter((event) => reset || event.seq > last);
    const all = [...(reset ? [] : had.events), ...fresh];
    const events = fresh.length || reset ? all.slice(Math.max(all.length - history, 0)) : had.events;
    store.change({ table, layout, events, connected });
    tell(onUpdate, { ...update, events: fresh.filter((event) => event.seq > known) });
  }

  /** A reply can arrive before the update that has its change, and the connection may be dead.
   * @param {number} version @param {MoveOptions} [limits] */
  async function catchUp(version, { retryFor, timeout } = {}) {
    while (position && position.after < version) {
      const asked = position;
      const update = await poll(0, { signal: closing.signal, retryFor, timeout }).catch(() => undefined);
      if (!update || closing.signal.aborted) return;
      if (position !== asked) continue;
      take(update, store.get().connected);
      if (update.reset) connection?.reconnect();
      if (!update.has_more) return;
    }
  }

  /** @param {Error} [error] */
  function close(error) {
    if (closing.signal.aborted) return;
    closing.abort();
    connection?.stop();
    forgetSignal();
    store.change({ connected: false, closed: true, error });
  }

  /** @type {LiveTable["request"]} */
  async function request(method, tail, more = {}) {
    const { signal, retryFor, timeout } = more;
    // The table must have been read first, or the change could be taken for history.
    if (!position && !closing.signal.aborted) connect(await poll(0, { signal, retryFor, timeout }));
    /** @type {any} */
    const reply = await http.request(method, path + tail, { token, ...more });
    const hasLeft = token && reply?.table?.you?.role === "spectator";
    if (method !== "GET" && reply?.table && !hasLeft)
      await unlessAborted(catchUp(reply.table.version, more), signal);
    return reply;
  }

  /** The socket gets one try. HTTP has the rest, since only its refusals say how long to wait.
   * @param {string} action @param {{seat?: number, external_id?: string}} fields @param {MoveOptions} [more] */
  async function send(action, fields, more = {}) {
    if (more.signal?.aborted) throw stopped();
    // The socket would supply its own seat, but a retry must have the same body by either way.
    const body =
      (fields.seat ?? fields.external_id) === undefined ? { ...fields, seat, external_id } : fields;
    const key = more.key || randomKey();
    const timeout = more.timeout ?? http.defaults.timeout;
    const answer = await unlessAborted(connection?.send({ action, key, body }, timeout), more.signal);
    if (answer?.type === "reply") return;
    const refusal = answer?.problem && new Refusal(answer.problem);
    if (isLasting(refusal)) throw refusal;
    await request("POST", `/${encodeURIComponent(action)}`, { ...more, body, key }).catch((error) => {
      if (error.code === "stale_turn" || error.code === "stale_version") connection?.reconnect();
      throw error;
    });
  }

  /** @param {Action} action */
  const guarded = ({ seat, turn }) => ({ seat, if_turn: turn });

  /** @type {LiveTable["until"]} */
  function until(test) {
    let unsubscribe = () => {};
    return new Promise((resolve, reject) => {
      unsubscribe = store.subscribe((now) => {
        try {
          if (now.table && test({ ...now, table: now.table })) resolve(now);
          else if (now.closed) reject(now.error ?? stopped());
        } catch (error) {
          reject(error);
        }
      });
    }).finally(() => unsubscribe());
  }

  forgetSignal = onAbort(options.signal, () => close());
  start();
  return {
    getSnapshot: store.get,
    subscribe: store.subscribe,
    until,
    move: ({ action, ...fields }, more) => send(action, fields, more),
    answer: (action, values, more) => send(action.action, { ...values, ...guarded(action) }, more),
    press: (action, { text }, more) => send("say", { ...{ text }, ...guarded(action) }, more),
    request,
    reconnect: () => connection?.reconnect(),
    close: () => close(),
  };
}
