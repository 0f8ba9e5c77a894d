// Getting a token for a table, and keeping it across reloads.

import { randomKey, request } from "./client.js";
import { inBrowser, inTab } from "./storage.js";

/**
 * @typedef {object} Membership
 * @property {string} id The table's.
 * @property {string} [as] "host" or a seat's number, so that two tabs can be two players.
 * @property {string} [token] Absent for a spectator.
 * @property {number} [seat] One's own seat. A host may have one too.
 * @property {string} [label]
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

/** @param {object} body @param {string} name The first seat's, if the host plays. @param {string} apiKey */
export async function createTable(body, name, apiKey) {
  const { table, host_token } = await enter("/v1/tables", body, apiKey ? { "X-API-Key": apiKey } : {});
  const label = `${table.join_code}, as ${name ? `${name} and ` : ""}the host`;
  const seat = name ? table.seats[0].seat : undefined;
  return remember({ id: table.id, as: "host", token: host_token, seat, label });
}

/** @param {string} code @param {string} name */
export async function joinTable(code, name) {
  const { table, seat, token } = await enter("/v1/join", { code, name });
  return remember({ id: table.id, as: String(seat), token, seat, label: `${table.join_code}, as ${name}` });
}

/**
 * The key outlives a reload, so asking again after a lost reply gives the same seat and not a second.
 * @param {string} path @param {object} body @param {Record<string, string>} [headers]
 */
async function enter(path, body, headers) {
  const asked = JSON.stringify([path, body]);
  const unanswered = inTab.get("entering");
  const key = unanswered?.asked === asked ? unanswered.key : randomKey();
  inTab.set("entering", { asked, key });
  const reply = await request("POST", path, { body, key, headers });
  inTab.set("entering", undefined);
  return reply;
}
