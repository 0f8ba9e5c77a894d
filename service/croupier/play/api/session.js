// One browser's live copy of a table, and the requests that it can make there.

import { forEver, request, tablePath } from "./client.js";
import { follow } from "./following.js";
import { remember } from "./memberships.js";
import { isRefusal } from "./refusal.js";
import { inTab } from "./storage.js";

/** @import { Options } from "./client.js" */
/** @import { Membership } from "./memberships.js" */
/** @import { Action, Layout, Table, TableEvent, Update } from "./types.js" */

/** @typedef {{table: Table, layout: Layout}} Sight */

const EVENTS_KEPT = 400;

/** A poll that names no `after` has no events, and a table with the layout that goes with it. */
export const LOOK = "/events?layout=true";

/** A seat answers its turn once. An optional move, such as a tap in a race, waits for no other. @param {Action} action */
const laneOf = ({ optional, turn, seat }) => (optional ? turn : seat);

export class Session {
  /** @type {TableEvent[]} */
  events = [];
  /** The table as one's own seat sees it, while its cards are in view. @type {Sight | undefined} */
  #own;
  #layout;
  live = false;
  /** The moves that are on their way. @type {Set<unknown>} */
  #sending = new Set();
  #heard = 0;
  #openedAt = Date.now();
  #closing = new AbortController();
  #updates = Promise.resolve();
  #following;

  /**
   * @param {Membership} membership
   * @param {Sight} first
   * @param {{onChange: () => void, onEnd: (refusal: unknown) => void}} listener
   */
  constructor(membership, { table, layout }, { onChange, onEnd }) {
    this.membership = membership;
    this.table = table;
    this.#layout = layout;
    this.onChange = () => this.#closing.signal.aborted || onChange();
    const ended = (/** @type {unknown} */ error) => this.#closing.signal.aborted || onEnd(error);
    if (this.acknowledged === undefined) this.acknowledge();
    this.#following = follow({
      path: tablePath(table.id),
      token: membership.token,
      after: Math.max(0, table.version - EVENTS_KEPT),
      onUpdate: (update) => {
        this.#updates = this.#updates
          .then(() => this.#hear(update))
          .catch(ended)
          .then();
      },
      onCut: () => {
        this.live = false;
        this.onChange();
      },
      onEnd: ended,
    });
  }

  close() {
    this.#closing.abort();
    this.#following.stop();
  }

  get isOpen() {
    return !this.#closing.signal.aborted;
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
    await this.#adopt({ table: this.table, layout: this.#layout });
    this.onChange();
  }

  /** @param {Action} action @param {object} [values] @param {AbortSignal} [signal] */
  async move(action, values, signal) {
    if (this.isSending(action)) return;
    this.#sending.add(laneOf(action));
    if (!action.optional) this.acknowledge();
    this.onChange();
    try {
      const body = { ...values, seat: action.seat, if_turn: action.turn };
      await this.change("POST", `/${action.action}`, body, signal);
    } catch (error) {
      if (isRefusal(error, "stale_turn") && !this.#closing.signal.aborted) this.#following.reconnect();
      throw error;
    } finally {
      this.#sending.delete(laneOf(action));
      this.onChange();
    }
  }

  /** @param {string} method @param {string} tail @param {object} [body] @param {AbortSignal} [signal] @param {string} [key] */
  async change(method, tail, body, signal, key) {
    const reply = await this.request(method, tail, { body, signal, key });
    // A reply has no layout. The update that has one usually comes first, or else will come on reconnecting.
    await this.#updates;
    const isTokenDead = reply.table.you.role === "spectator";
    if (reply.table.version > this.table.version && !isTokenDead) {
      await this.request("GET", LOOK, { delays: [] }).then(
        (sight) => this.#adopt(sight),
        () => {},
      );
    }
    this.onChange();
  }

  /** The table as a hosted seat sees it. @param {number | undefined} seat @param {Options} options @returns {Promise<Sight>} */
  look(seat, options) {
    return this.request("GET", `${LOOK}&seat=${seat}`, options);
  }

  /** @param {string} method @param {string} tail @param {Options} [options] */
  request(method, tail, options) {
    const signal = options?.signal ?? this.#closing.signal;
    return request(method, tablePath(this.table.id) + tail, {
      ...options,
      signal,
      token: this.membership.token,
    });
  }

  /** @param {Update} update */
  async #hear({ table, layout, events, next_after, reset }) {
    this.live = true;
    await this.#adopt({ table, layout }, reset);
    const fresh = events.filter((event) => reset || event.seq > this.#heard);
    this.events = [...(reset ? [] : this.events), ...fresh].slice(-EVENTS_KEPT);
    this.#heard = reset ? next_after : Math.max(this.#heard, next_after);
    this.onChange();
  }

  /** Replies and updates race each other, so the higher version wins. @param {Sight} sight */
  async #adopt({ table, layout }, reset = false) {
    const own = await this.#ownSight(table);
    if (table.version < this.table.version && !reset) return;
    [this.table, this.#layout] = [table, layout];
    this.#own = this.showsCards ? own : undefined;
    this.#keepMembershipCurrent();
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
      return await this.look(this.membership.seat, { delays: forEver() });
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
