// One browser's view of a table: the live copy, which seats are played here, and what may be shown.

import { remember } from "./memberships.js";
import { FOR_EVER, server } from "./server.js";
import { inTab } from "./storage.js";

/** @import { Action, Layout, LiveTable, Method, RequestOptions, Snapshot, Table, TableEvent } from "../client/index.js" */
/** @import { Membership } from "./memberships.js" */

/** @typedef {{table: Table, layout: Layout}} Sight */

const EVENTS_KEPT = 400;

/** A dead line stops the clock on the screen within twice this many milliseconds. */
const PATIENCE = 3000;

/** @param {Membership} membership @param {AbortSignal} signal */
export const followAs = ({ id, token }, signal) =>
  server.follow(id, { token, signal, layout: true, history: EVENTS_KEPT, patience: PATIENCE });

/** A seat answers its turn once. An optional move, such as a tap in a race, waits for no other. @param {Action} action */
const laneOf = ({ optional, turn, seat }) => (optional ? turn : seat);

export class Session {
  /** @type {readonly TableEvent[]} */
  events = [];
  /** The table as one's own seat sees it, while its cards are in view. @type {Sight | undefined} */
  #own;
  #layout;
  live = false;
  /** The moves that are on their way. @type {Set<unknown>} */
  #sending = new Set();
  /** The seats that this page has seen connected. @type {Set<number>} */
  #seenConnected = new Set();
  #openedAt = Date.now();
  #updates = Promise.resolve();
  #following;
  #closing;

  /**
   * @param {Membership} membership
   * @param {LiveTable} following It has read its table.
   * @param {{onChange: () => void, onEnd: (refusal: unknown) => void, signal: AbortSignal}} listener
   */
  constructor(membership, following, { onChange, onEnd, signal }) {
    const { table, layout } = /** @type {Sight} */ (following.getSnapshot());
    this.membership = membership;
    this.table = table;
    this.#layout = layout;
    this.#following = following;
    this.#closing = signal;
    this.onChange = () => signal.aborted || onChange();
    if (this.acknowledged === undefined) this.acknowledge();
    following.subscribe((snapshot) => {
      if (snapshot.closed) return onEnd(snapshot.error);
      // This cannot wait its turn, since a host's look at its own cards waits for the line.
      if (this.live && !snapshot.connected) {
        this.live = false;
        this.onChange();
      }
      this.#updates = this.#updates.then(() => this.#adopt(snapshot)).catch(onEnd);
    });
    // The host's own token connects no seat.
    if (membership.seatToken && this.ownSeat)
      server.follow(table.id, { token: membership.seatToken, history: 0, signal });
  }

  get isOpen() {
    return !this.#closing.aborted;
  }

  get isHost() {
    return this.membership.as === "host";
  }

  /** Whether this browser may change the game, rules, settings and scores. */
  get organises() {
    return this.isHost || Boolean(this.ownSeat && this.table.settings.friends);
  }

  /** Whether it may start, abandon and remove. */
  get inControl() {
    return this.organises || Boolean(this.ownSeat && this.table.settings.shared_control);
  }

  get playing() {
    return this.table.status === "playing";
  }

  get moving() {
    return this.#sending.size > 0;
  }

  get present() {
    return this.table.seats.filter((seat) => seat.status !== "left");
  }

  /** The seats that are played on this device. */
  get localSeats() {
    return this.#localSeatsAt(this.table);
  }

  get ownSeat() {
    return this.localSeats.find((seat) => seat.seat === this.membership.seat);
  }

  /** Whether the device is passed round, so that "you" could be anyone. */
  get shared() {
    return this.localSeats.some((seat) => seat !== this.ownSeat);
  }

  get showsCards() {
    return this.#showsCardsAt(this.table);
  }

  /** The host's view leaves out private actions, even those of its own seat. */
  get actions() {
    const hidden = this.isHost ? (this.#own?.table.actions.filter((it) => it.private) ?? []) : [];
    return [...hidden, ...this.table.actions];
  }

  /** The texts of the game's own cards, as far as they are in view. */
  get faces() {
    return [...((this.#own?.table ?? this.table).faces ?? []), ...(this.layout.faces ?? [])];
  }

  get layout() {
    return this.#own?.layout ?? this.#layout;
  }

  /** What everyone must react to at once, as in a race. */
  get alarm() {
    return this.layout.notes.find((it) => it.level === "alarm")?.text;
  }

  /** The seats that have a part in the round. */
  get players() {
    return this.present.filter(({ seat }) =>
      this.layout.seats.some((it) => it.seat === seat && !it.marks.includes("out")),
    );
  }

  get localPlayers() {
    return this.players.filter(({ seat }) => this.isLocal(seat));
  }

  get roundEvents() {
    return this.events.slice(
      Math.max(
        0,
        this.events.findLastIndex((it) => it.type === "round_started"),
      ),
    );
  }

  /** The last event that needs no more pointing out. @returns {number} */
  get acknowledged() {
    return inTab.get(`seen.${this.table.id}.${this.membership.as}`);
  }

  acknowledge(seq = this.table.version) {
    inTab.set(`seen.${this.table.id}.${this.membership.as}`, seq);
  }

  /** @param {number | undefined} number */
  isLocal(number) {
    return this.localSeats.some((seat) => seat.seat === number);
  }

  /** A hosted seat is usually played on the host's device, and has none of its own to connect. @param {number} number */
  isAway(number) {
    const seat = this.present.find((it) => it.seat === number);
    return (
      seat?.connected === false && !this.isLocal(number) && (!seat.hosted || this.#seenConnected.has(number))
    );
  }

  /** @param {number} number */
  nameOf(number) {
    return this.table.seats.find((seat) => seat.seat === number)?.label ?? `#${number}`;
  }

  /** @param {Action} action */
  isSending(action) {
    return this.#sending.has(laneOf(action));
  }

  /** @param {boolean} show */
  async setShowsCards(show) {
    this.membership = remember({ ...this.membership, showCards: show });
    this.#updates = this.#updates.then(() => this.#adopt(this.#following.getSnapshot()));
    await this.#updates;
  }

  /** @param {Action} action @param {object} [values] @param {AbortSignal} [signal] */
  async move(action, values, signal) {
    if (this.isSending(action)) return;
    this.#sending.add(laneOf(action));
    if (!action.optional) this.acknowledge();
    this.onChange();
    try {
      await this.#following.answer(action, values, { signal: signal ?? this.#closing });
      await this.#updates;
    } finally {
      this.#sending.delete(laneOf(action));
      this.onChange();
    }
  }

  /** @param {Method} method @param {string} tail @param {object} [body] @param {AbortSignal} [signal] @param {string} [key] */
  async change(method, tail, body, signal, key) {
    await this.request(method, tail, { body, signal, key });
    await this.#updates;
  }

  /** The table as a hosted seat sees it. @param {number | undefined} seat @param {RequestOptions} options @returns {Promise<Sight>} */
  look(seat, options) {
    return this.request("GET", `/events?layout=true&seat=${seat}`, options);
  }

  /** @param {Method} method @param {string} tail @param {RequestOptions} [options] @returns {Promise<any>} */
  request(method, tail, options) {
    return this.#following.request(method, tail, { ...options, signal: options?.signal ?? this.#closing });
  }

  /** @param {Snapshot} snapshot */
  async #adopt(snapshot) {
    const { table, layout } = /** @type {Sight} */ (snapshot);
    const own = await this.#ownSight(table);
    [this.table, this.#layout, this.events] = [table, layout, snapshot.events];
    this.#own = this.showsCards ? own : undefined;
    this.live = snapshot.connected && this.#following.getSnapshot().connected;
    for (const { seat, connected } of table.seats) if (connected) this.#seenConnected.add(seat);
    this.#keepMembershipCurrent();
    this.onChange();
  }

  /** The lobby describes a table by these. */
  #keepMembershipCurrent() {
    const { membership, table } = this;
    if (!membership.token || !this.isOpen) return;
    const facts = {
      code: table.join_code ?? membership.code,
      name: table.seats.find((it) => it.seat === membership.seat)?.name,
      game: table.game,
      visited: this.#openedAt,
    };
    if (Object.entries(facts).some(([name, value]) => value !== Reflect.get(membership, name)))
      this.membership = remember({ ...membership, ...facts, label: undefined });
  }

  /** The host's view has no private card, so a host who plays asks for its own. @param {Table} table */
  async #ownSight(table) {
    if (!this.isHost || table.status !== "playing" || !this.#showsCardsAt(table)) return undefined;
    if (this.#own?.table.version === table.version) return this.#own;
    try {
      return await this.look(this.membership.seat, FOR_EVER);
    } catch {
      // The seat has gone to another device since, as the next update will say.
      return undefined;
    }
  }

  /** @param {Table} table */
  #localSeatsAt({ seats }) {
    const { token, seat } = this.membership;
    return seats.filter(
      (it) => token && it.status !== "left" && (this.isHost ? it.hosted : it.seat === seat),
    );
  }

  /** A second seat means a shared screen, unless the host says otherwise. @param {Table} table */
  #showsCardsAt(table) {
    const { seat, showCards } = this.membership;
    const local = this.#localSeatsAt(table);
    return local.some((it) => it.seat === seat) && (showCards ?? local.length === 1);
  }
}
