// Getting a token for a table, and keeping it across reloads.

import { randomKey, request } from "./client.js";
import { inBrowser, inTab } from "./storage.js";

/**
 * @typedef {object} Membership
 * @property {string} id The table's.
 * @property {string} [as] "host" or a seat's number, so that two tabs can be two players.
 * @property {string} [token] Absent for a spectator.
 * @property {number} [seat] One's own seat. A host may have one too.
 * @property {string} [name] What one sat down as.
 * @property {string} [label] What the first release saved in place of `name` and `code`.
 * @property {string} [code] The join code, as last seen.
 * @property {"left" | "lost"} [ended] Why the token has gone: by choice, or not.
 * @property {boolean} [showCards] A host's choice to keep its own cards in view, or not.
 */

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

/** Keeps who one was, so that a reload still says what happened. @param {Membership} membership @param {"left" | "lost"} ended */
export function end(membership, ended) {
  const stored = findMembership(membership.id, membership.as ?? null);
  // Another tab may have taken the seat back already, and its token is good.
  if (stored.token && stored.token !== membership.token) return stored;
  return remember({ ...membership, token: undefined, ended: stored.ended ?? ended });
}

/** @param {object} body @param {string} name The first seat's, if the host plays. @param {string} apiKey */
export async function createTable(body, name, apiKey) {
  const { table, host_token } = await enter("/v1/tables", body, {
    headers: apiKey ? { "X-API-Key": apiKey } : {},
  });
  const seat = name ? table.seats[0].seat : undefined;
  return remember({ id: table.id, as: "host", token: host_token, seat, name, code: table.join_code });
}

/** Whoever already sits there under that name goes back to their seat. @param {string} code @param {string} name */
export async function joinTable(code, name) {
  const seated = memberships().find(
    (it) => it.token && it.code === code && it.name?.toLowerCase() === name.toLowerCase(),
  );
  return seated ?? sit({ code, name });
}

/** Among friends, takes a seat back from another device. @param {string} code @param {string} name @param {AbortSignal} [signal] */
export const resumeSeat = (code, name, signal) => sit({ code, name, resume: true }, signal);

/** @param {{code: string, name: string, resume?: boolean}} body @param {AbortSignal} [signal] */
async function sit(body, signal) {
  const { table, seat, token } = await enter("/v1/join", body, { signal });
  return remember({ id: table.id, as: String(seat), token, seat, name: body.name, code: table.join_code });
}

/**
 * The key outlives a reload, so asking again after a lost reply gives the same seat and not a second.
 * @param {string} path @param {object} body @param {import("./client.js").Options} options
 */
async function enter(path, body, options) {
  const asked = JSON.stringify([path, body]);
  const unanswered = inTab.get("entering");
  const key = unanswered?.asked === asked ? unanswered.key : randomKey();
  inTab.set("entering", { asked, key });
  const reply = await request("POST", path, { ...options, body, key });
  inTab.set("entering", undefined);
  return reply;
}
