// One server: getting a seat at a table, and then following it.

import { Http, tablePath } from "./http.js";
import { follow } from "./live-table.js";

/** @import * as Api from "./index.js" */

/** @type {typeof Api.createClient} */
export function createClient(url, clientOptions = {}) {
  const base = String(url).trim().replace(/\/+$/, "");
  if (!/^https?:\/\/[^/]/i.test(base))
    throw new TypeError(`The server's URL must begin with http:// or https://, and it is "${url}".`);
  const http = new Http(base, clientOptions);

  /** @param {string} path @param {object} body @param {Api.RequestOptions} [options] @returns {Promise<any>} */
  async function enter(path, body, options = {}) {
    return http.request("POST", path, {
      ...options,
      body,
      key: options.key || (await http.secretKey(options)),
    });
  }

  /** @type {Api.Client["claim"]} */
  async function claim(body, { onMark, ...options } = {}) {
    /** @type {Api.Seated} */
    const seated = await enter("/v1/join", { ...body, resume: true }, options);
    const { table, seat, mark, token } = seated;
    if (!mark) return seated;
    onMark?.(mark);
    const live = follow(http, table.id, { history: 0, signal: options.signal });
    await live.until((now) => !now.table.claims?.some((it) => it.seat === seat && it.mark === mark));
    live.close();
    return { seat, token, table: await http.request("GET", tablePath(table.id), { ...options, token }) };
  }

  return {
    games: (language, options) =>
      http.request("GET", `/v1/games${language ? `?language=${encodeURIComponent(language)}` : ""}`, options),
    create: (body, options) => enter("/v1/tables", body, options),
    join: (body, options) => enter("/v1/join", body, options),
    claim,
    follow: (id, options = {}) => follow(http, id, options),
    request: http.request,
    now: http.now,
  };
}
