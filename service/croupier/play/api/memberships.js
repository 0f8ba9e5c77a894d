// Getting a token for a table, and keeping it across reloads.

import { randomKey } from "../client/index.js";
import { isRefusal } from "./refusal.js";
import { FOR_EVER, server } from "./server.js";
import { inBrowser, inTab } from "./storage.js";

/** @import { EntryOptions, JoinRequest, Seated, Table, TableRequest } from "../client/index.js" */

/**
 * @typedef {object} Membership
 * @property {string} id The table's.
 * @property {string} [as] "host" or a seat's number, so that two tabs can be two players.
 * @property {string} [token] Absent for a spectator.
 * @property {number} [seat] One's own seat. A host may have one too.
 * @property {string} [seatToken] A playing host's token for that seat, which shows the others that it is here.
 * @property {string} [name] One's name there, as last seen.
 * @property {string} [label] What the first release saved in place of `name` and `code`.
 * @property {string} [code] The join code, as last seen.
 * @property {string} [game] The game's id, as last seen.
 * @property {number} [visited] When the table was last opened, in milliseconds.
 * @property {string} [former] The token that has gone, which may still be able to get its seat back.
 * @property {{mark: string, token?: string}} [claim] A request for the seat, until its outcome is known.
 * @property {boolean} [refused] Whether the latest claim came to nothing.
 * @property {boolean} [showCards] A host's choice to keep its own cards in view, or not.
 */

/** @param {string} id */
const tablePath = (id) => `/v1/tables/${encodeURIComponent(id)}`;

/** @returns {Membership[]} */
export const memberships = () => inBrowser.get("memberships") ?? [];

/** @param {string} id @param {string | null} as @returns {Membership} */
export const findMembership = (id, as) => memberships().find((it) => it.id === id && it.as === as) ?? { id };

/** @param {Membership} membership */
const without = ({ id, as }) => memberships().filter((it) => it.id !== id || it.as !== as);

/** @param {Membership} membership */
export function remember(membership) {
  inBrowser.set("memberships", [membership, ...without(membership)]);
  return membership;
}

/** @param {Membership} membership */
export const forget = (membership) => inBrowser.set("memberships", without(membership));

/** Keeps who one was, so that a reload still says what happened. @param {Membership} membership */
export function end(membership) {
  const stored = findMembership(membership.id, membership.as ?? null);
  // Another tab may have taken the seat back already, and its token is good.
  if (stored.token && stored.token !== membership.token) return stored;
  return remember({ ...membership, token: undefined, former: membership.token });
}

/** @param {TableRequest} body @param {string} name The first seat's, if the host plays. @param {string} apiKey */
export async function createTable(body, name, apiKey) {
  const { table, host_token, seat_tokens } = await once(body, (key) => server.create(body, { apiKey, key }));
  const own = name ? { seat: seat_tokens[0].seat, seatToken: seat_tokens[0].token } : {};
  return remember({ id: table.id, as: "host", token: host_token, ...own, name, code: table.join_code });
}

/** @param {{name?: string}} one @param {string} name */
export const isCalled = (one, name) => one.name?.toLowerCase() === name.toLowerCase();

/**
 * Whoever has had a seat there under that name goes back to it, even after leaving.
 * @param {string} code @param {string} name @returns {Promise<Membership>}
 */
export async function joinTable(code, name) {
  const own = () => memberships().filter((it) => isCalled(it, name));
  const seated = own().find((it) => it.token && it.code === code);
  const resumed = seated && (await resume(seated));
  if (resumed) return resumed;
  // If the code has changed, the table is most likely the last one. Any other table ignores the token.
  const left = own().filter((it) => it.former);
  const { former } = left.find((it) => it.code === code) ?? left[0] ?? {};
  const { table, seat, token } = await join({ code, name }, { token: former });
  return remember({ id: table.id, as: String(seat), token, seat, name, code: table.join_code });
}

/** Seats a host who has left again. Gives nothing for a dead token. @param {Membership} membership */
async function resume(membership) {
  const { id, token, seat, name } = membership;
  try {
    /** @type {Table} */
    const table = await server.request("GET", tablePath(id), { token });
    if (!table.seats.some((it) => it.seat === seat && it.status === "left")) return membership;
    const [path, body] = [`${tablePath(id)}/seats`, { name, seat }];
    /** @type {Seated} */
    const seated = await once({ id, ...body }, (key) => server.request("POST", path, { token, body, key }));
    return remember({ ...membership, seatToken: seated.token });
  } catch (error) {
    if (!isRefusal(error, "unauthorized")) throw error;
    end(membership);
    return undefined;
  }
}

/**
 * Among friends, asks for a seat that is on another device. A host asks with its token, and so stays the host.
 * @param {string} code @param {string} name @param {Membership} [host] @param {AbortSignal} [signal]
 * @returns {Promise<Membership>}
 */
export async function claimSeat(code, name, host, signal) {
  const body = { code, name, resume: true };
  const { table, seat, token, mark } = await join(body, { token: host?.token, signal });
  const asHost = findMembership(table.id, "host");
  if (!host && asHost.token && asHost.seat === seat) {
    // The code or the name had changed, so only the reply shows that this is the host's own seat.
    await server.request("POST", `${tablePath(table.id)}/seats/${seat}/claim`, {
      token: asHost.token,
      body: { allow: false, mark },
      signal,
    });
    return claimSeat(code, name, asHost, signal);
  }
  const known = host ?? { ...findMembership(table.id, String(seat)), as: String(seat), seat, name, code };
  const seatToken = host && !mark ? token : known.seatToken;
  return remember({ ...known, seatToken, claim: mark ? { mark, token } : undefined, refused: false });
}

/** For a claim that has left the table's list. @param {Membership} membership @param {boolean} isHostedAgain */
export async function settleClaim(membership, isHostedAgain) {
  const { id, as, claim } = membership;
  const closed = { ...membership, claim: undefined };
  if (as === "host")
    return remember({
      ...closed,
      seatToken: isHostedAgain ? claim?.token : undefined,
      refused: !isHostedAgain,
    });
  try {
    await server.request("GET", tablePath(id), { token: claim?.token, ...FOR_EVER });
    return remember(seatedWith(closed, claim?.token));
  } catch (error) {
    if (!isRefusal(error, "unauthorized")) throw error;
    return remember({ ...closed, refused: true });
  }
}

/** Gives nothing if this is not the token that was displaced. @param {Membership} membership @param {AbortSignal} [signal] */
export async function takeSeatBack(membership, signal) {
  const { id, seat, former } = membership;
  try {
    const options = { token: former, body: { allow: false }, signal };
    await server.request("POST", `${tablePath(id)}/seats/${seat}/claim`, options);
    return remember(seatedWith(membership, former));
  } catch (error) {
    if (!isRefusal(error, "unauthorized")) throw error;
    return undefined;
  }
}

/** @param {Membership} membership @param {string} [token] @returns {Membership} */
const seatedWith = ({ id, as, seat, name, code }, token) => ({ id, as, seat, name, code, token });

/** @param {JoinRequest} body @param {EntryOptions} options */
const join = (body, options) => once(body, (key) => server.join(body, { ...options, key }));

/**
 * The key outlives a reload, so asking again after a lost reply gives the same seat and not a second.
 * @template Reply @param {object} question @param {(key: string) => Promise<Reply>} send
 */
async function once(question, send) {
  const asked = JSON.stringify(question);
  const unanswered = inTab.get("entering");
  const key = unanswered?.asked === asked ? unanswered.key : randomKey();
  inTab.set("entering", { asked, key });
  const reply = await send(key);
  inTab.set("entering", undefined);
  return reply;
}
