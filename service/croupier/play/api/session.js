// One browser's live copy of a table, and the requests that it can make there.

import { Refusal, request } from "./client.js";
import { remember } from "./memberships.js";
import { follow } from "./stream.js";

/** @import { Membership } from "./memberships.js" */
/** @import { Action, Table, TableEvent, Update, You } from "./types.js" */

const EVENTS_KEPT = 200;
const STREAM_GRACE = 3000;

/** @param {string} id */
export const tablePath = (id) => `/v1/tables/${encodeURIComponent(id)}`;

export class Session {
  /** @type {TableEvent[]} */
  events = [];
  /** The events that just happened, as opposed to history. @type {TableEvent[]} */
  news = [];
  /** What only one's own seat sees, while it is in view. @type {You | undefined} */
  secrets;
  live = false;
  moving = false;
  #heard = 0;
  #closed = false;
  #stream;

  /**
   * @param {Membership} membership
   * @param {Table} table
   * @param {{onChange: () => void, onEnd: (refusal: Refusal) => void}} listener
   */
  constructor(membership, table, { onChange, onEnd }) {
    this.membership = membership;
    this.table = table;
    this.onChange = () => this.#closed || onChange();
    this.#stream = follow({
      path: `${tablePath(table.id)}/stream`,
      token: membership.token,
      after: Math.max(0, table.version - EVENTS_KEPT),
      onUpdate: (update) => this.#hear(update, table.version),
      onCut: () => {
        this.live = false;
        this.onChange();
      },
      onEnd,
    });
  }

  close() {
    this.#closed = true;
    this.#stream.stop();
  }

  get isHost() {
    return this.membership.as === "host";
  }

  get inControl() {
    return this.isHost || Boolean(this.ownSeat && this.table.settings.shared_control);
  }

  get playing() {
    return this.table.status === "playing";
  }

  get present() {
    return this.table.seats.filter((seat) => seat.status !== "left");
  }

  get ownSeat() {
    return this.present.find((seat) => seat.seat === this.membership.seat);
  }

  get showsCards() {
    return this.#showsCardsAt(this.table);
  }

  /** @param {number} number */
  nameOf(number) {
    return this.table.seats.find((seat) => seat.seat === number)?.name ?? `Seat ${number}`;
  }

  /** @param {boolean} show */
  async setShowsCards(show) {
    this.membership = remember({ ...this.membership, showCards: show });
    await this.#adopt(this.table);
    this.onChange();
  }

  /** A hosted seat's private cards. @param {number} seat @returns {Promise<You>} */
  async peek(seat) {
    return (await this.#request("GET", `?seat=${seat}`)).you;
  }

  /** @param {Action} action @param {object} [values] */
  async move(action, values) {
    if (this.moving) return;
    // A turn is taken on the table as it was drawn. Debts to others are settled by several seats at
    // once, and one of them must not make the rest stale.
    const if_version = action.targets ? undefined : this.table.version;
    this.moving = true;
    this.onChange();
    try {
      await this.change("POST", `/${action.action}`, { ...values, seat: action.seat, if_version });
    } catch (error) {
      if (!(error instanceof Refusal && error.code === "stale_version")) throw error;
      this.#stream.reconnect();
      throw new Error("The table changed just before your move. Look again.");
    } finally {
      this.moving = false;
      this.onChange();
    }
  }

  /** @param {string} method @param {string} tail @param {object} [body] */
  async change(method, tail, body) {
    /** @type {{table: Table}} */
    const { table } = await this.#request(method, tail, body);
    await this.#adopt(table);
    this.onChange();
    // The stream owes us this change too. If it does not come, the stream has stalled.
    setTimeout(() => this.#closed || this.#heard >= table.version || this.#stream.reconnect(), STREAM_GRACE);
  }

  /** Deletes one's own seat or the table, either of which kills the token. @param {string} tail */
  async quit(tail) {
    await this.#request("DELETE", tail);
    this.close();
  }

  /** @param {string} method @param {string} tail @param {object} [body] */
  #request(method, tail, body) {
    return request(method, tablePath(this.table.id) + tail, { token: this.membership.token, body });
  }

  /** @param {Update} update @param {number} arrivedAt The version when the page opened. */
  async #hear({ table, events, next_after, reset }, arrivedAt) {
    await this.#adopt(table, reset);
    const fresh = events.filter((event) => reset || event.seq > this.#heard);
    this.events = [...(reset ? [] : this.events), ...fresh].slice(-EVENTS_KEPT);
    if (fresh.length) this.news = fresh.filter((event) => event.seq > arrivedAt);
    this.#heard = reset ? next_after : Math.max(this.#heard, next_after);
    this.live = true;
    this.onChange();
  }

  /** Replies and the stream race each other, so the higher version wins. @param {Table} table */
  async #adopt(table, reset = false) {
    const secrets = await this.#secretsAt(table);
    if (table.version < this.table.version && !reset) return;
    this.table = table;
    this.secrets = this.showsCards ? secrets : undefined;
  }

  /** The host's view has no private card, so a host who plays asks for its own. @param {Table} table */
  async #secretsAt(table) {
    const { seat } = this.membership;
    if (seat === undefined || table.status !== "playing" || !this.#showsCardsAt(table)) return undefined;
    return this.isHost ? this.peek(seat) : table.you;
  }

  /** Another hosted seat means a shared screen, unless the host says otherwise. @param {Table} table */
  #showsCardsAt(table) {
    const { seat, showCards } = this.membership;
    if (!this.isHost) return seat !== undefined;
    const hosted = table.seats.filter((it) => it.hosted && it.status !== "left");
    return hosted.some((it) => it.seat === seat) && (showCards ?? hosted.length === 1);
  }
}
