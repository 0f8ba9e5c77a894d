// The address says which table and who we are there. It never holds a token, so it is safe to share:
// a browser without the token watches.

export function readAddress() {
  const parts = new URLSearchParams(location.hash.slice(1));
  return { table: parts.get("table"), as: parts.get("as"), join: parts.get("join") };
}

/** @param {{id: string, as?: string}} membership */
export const tableAddress = ({ id, as }) => `#${new URLSearchParams(as ? { table: id, as } : { table: id })}`;

/** Opens it afresh, even if it is the one on show. @param {{id: string, as?: string}} membership */
export function goToTable(membership) {
  if (location.hash === tableAddress(membership)) dispatchEvent(new Event("hashchange"));
  else location.hash = tableAddress(membership);
}

/** @param {string} code */
export const joinAddress = (code) => `#${new URLSearchParams({ join: code })}`;

/** Watches, and shows the room how to join. @param {string} id @param {string} code */
export const bigScreenAddress = (id, code) => `#${new URLSearchParams({ table: id, join: code })}`;

/** @param {string} address */
export const inFull = (address) => new URL(address, location.href).href;

/** @param {string} typed A code, or a pasted message with an invitation in it. */
export const codeIn = (typed) => (/[#&]join=(\w+)/.exec(typed)?.[1] ?? typed).trim().toUpperCase();

export const LOBBY = "#";
