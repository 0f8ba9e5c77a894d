// A table's updates by one long poll after another.

import { pause } from "./waiting.js";

const LONGEST_WAIT = 30_000;
const BREATH = 100; // after a poll with no news, since a server that is stopping ends each at once

export const isHidden = () => Boolean(globalThis.document?.hidden);

/** @type {import("./connection.js").Transport} */
export function overPolls({ poll, patience }, onUpdate, signal) {
  async function keepPolling() {
    /** @type {string | undefined} */
    let last;
    // The first does not wait, so that it shows at once whether the server is there.
    for (let wait = 0; ; wait = isHidden() ? 0 : Math.min(patience, LONGEST_WAIT)) {
      const update = await poll(wait / 1000, { signal, timeout: wait + patience });
      onUpdate(update);
      // A browser allows a site six plain connections, so a hidden tab must not sit on one.
      if (isHidden() && !update.has_more) await pause(patience, signal);
      else if (update.next_check === last && !update.events.length) await pause(BREATH, signal);
      last = update.next_check;
    }
  }
  return { ended: keepPolling().catch((error) => error) };
}
