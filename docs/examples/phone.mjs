// A player that joins by code, follows its table, and presses the first button of each turn.
// Usage: node phone.mjs URL JOIN_CODE NAME

const SILENCE_MS = 40_000; // two missed heartbeats: the connection died while the phone slept

class Refused extends Error {}

const pause = () => new Promise((resolve) => setTimeout(resolve, 1000));

/**
 * Sends a request until it gets a lasting answer.
 * @param {string} url
 * @param {RequestInit} request
 */
async function insist(url, request) {
  for (; !request.signal?.aborted; await pause()) {
    const response = await fetch(url, request).catch(() => undefined);
    if (response?.ok) return response;
    if (response && response.status < 500 && response.status !== 429) {
      throw new Refused((await response.json()).detail);
    }
  }
  throw new Error("gave up");
}

/**
 * Every attempt has the same key, so the move happens once.
 * @param {string} url
 * @param {object} body
 * @param {Record<string, string>} headers
 */
async function post(url, body, headers = {}) {
  const key = crypto.getRandomValues(new Uint32Array(8)).join("-");
  const request = {
    method: "POST",
    headers: { ...headers, "Idempotency-Key": key },
    body: JSON.stringify(body),
  };
  return (await insist(url, request)).json();
}

/**
 * Yields each update after `after`, with no gap and no repeat, until the token dies or the table goes.
 * @param {string} tableUrl
 * @param {Record<string, string>} headers
 * @param {number} after
 */
async function* follow(tableUrl, headers, after) {
  let check = "";
  for (; ; await pause()) {
    const cut = new AbortController();
    let watchdog = setTimeout(() => cut.abort(), SILENCE_MS);
    try {
      const request = { headers: { ...headers, "Last-Event-ID": `${after}` }, signal: cut.signal };
      const { body } = await insist(`${tableUrl}/stream?check=${check}`, request);
      const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
      let unread = "";
      for (let chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) {
        clearTimeout(watchdog);
        watchdog = setTimeout(() => cut.abort(), SILENCE_MS);
        const lines = (unread + chunk.value).split("\n");
        unread = lines.pop() ?? "";
        for (const line of lines.filter((line) => line.startsWith("data:"))) {
          const update = JSON.parse(line.slice("data:".length));
          [after, check] = [update.next_after, update.next_check];
          yield update;
        }
      }
    } catch (error) {
      if (error instanceof Refused) return;
    } finally {
      clearTimeout(watchdog);
      cut.abort();
    }
  }
}

const [url, code, name] = process.argv.slice(2);
const { table, token } = await post(`${url}/v1/join`, { code, name });
const tableUrl = `${url}/v1/tables/${table.id}`;
const headers = { Authorization: `Bearer ${token}` };

for await (const update of follow(tableUrl, headers, table.version)) {
  for (const event of update.events) console.log(event.text);
  // Challenging every move could keep a round going for ever.
  const action = update.table.actions.find((/** @type {{interrupts?: boolean}} */ it) => !it.interrupts);
  if (action?.buttons?.length && action.action !== "start") {
    // If the table has moved on, this is refused and the next update offers a fresh choice.
    const move = { text: action.buttons[0].text, if_turn: action.turn };
    await post(`${tableUrl}/say`, move, headers).catch((error) => console.error(error.message));
  }
}
