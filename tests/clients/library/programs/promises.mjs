// What the library's guide promises, one test each, against the real server at $CROUPIER.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { createClient, Refusal, Unreachable } from "croupier-client";
import { relayTo } from "./relay.mjs";

const direct = createClient(process.env.CROUPIER);
const players = ["Ann", "Bo", "Cy"].map((name) => ({ name }));
const isConnected = (it) => it.connected;
const guesses = ({ events }) => events.flatMap((it) => it.guessed?.guess ?? []);

/** A round of Fuck the Dealer, in which Ann has dealt a six to Bo. */
function scene(name, body) {
  test(name, { timeout: 60_000 }, async (context) => {
    const relay = await relayTo(process.env.CROUPIER);
    const leaving = new AbortController();
    context.after(() => [leaving.abort(), relay.close()]);
    const settings = { test: true, friends: true };
    const { table, host_token, seat_tokens } = await direct.create({
      game: "fuck_the_dealer",
      players,
      settings,
    });
    const [path, croupier] = [`/v1/tables/${table.id}`, createClient(`${relay.url}/`)];
    const host = (method, tail, body) => direct.request(method, path + tail, { token: host_token, body });
    await host("POST", "/start", { stack: [["6H"]], dealer: 0 });
    const follow = (options) =>
      croupier.follow(table.id, { token: seat_tokens[1].token, signal: leaving.signal, ...options });
    const sent = (pattern) => relay.requests.filter((it) => pattern.test(it)).length;
    await body({ relay, croupier, table, host, host_token, follow, sent });
  });
}

async function eventually(condition) {
  while (!condition()) await sleep(20);
}

scene("moves go by the socket, and the snapshot has each when it resolves", async ({ follow, sent }) => {
  const live = follow({ layout: true });
  const before = await live.until(isConnected);
  assert.equal(live.getSnapshot(), before);
  await live.move({ action: "guess", guess: "9" });
  const after = live.getSnapshot();
  assert.deepEqual([guesses(before), guesses(after), sent(/^POST/)], [[], ["9"], 0]);
  assert.ok(after.layout.areas.length && after.table.seats[1].connected);
});

scene("a move that is made before the table could be read is heard as new", async ({ relay, follow }) => {
  const heard = [];
  relay.intercept = (line) => line.startsWith("GET") && "200 OK\r\n\r\n<portal>";
  const live = follow({ onUpdate: ({ events }) => heard.push(...events) });
  await eventually(() => /No answer in JSON/.test(live.getSnapshot().error?.message));
  relay.intercept = () => undefined;
  await live.move({ action: "guess", guess: "9" });
  assert.deepEqual([guesses(live.getSnapshot()), guesses({ events: heard })], [["9"], ["9"]]);
  assert.equal(live.getSnapshot().error, undefined);
});

scene("a slip in a call is an error at once", async ({ croupier, table, sent }) => {
  assert.throws(() => croupier.follow(table.id, "a token"), /as an option/);
  await assert.rejects(croupier.request("GET", "v1/games"), /begin with a slash/);
  await assert.rejects(croupier.request("GET", "/v1/games", { body: {} }), /no body/);
  assert.equal(sent(/./), 0);
});

for (const blocksSockets of [false, true]) {
  const way = blocksSockets ? "by HTTP" : "by the socket";

  scene(`${way}, a refusal has its code and text, and a doubled tap is one`, async ({ relay, follow }) => {
    relay.blocksSockets = blocksSockets;
    const live = follow();
    const [action] = (await live.until(isConnected)).table.actions;
    const refusal = await live.move({ action: "deal" }).catch((error) => error);
    assert.ok(refusal instanceof Refusal && refusal.text && refusal.problem.actions);
    assert.deepEqual([refusal.code, refusal.status], ["action_not_available", 409]);
    await live.answer(action, { guess: "9" });
    await assert.rejects(live.press(action, action.buttons[0]), { code: "stale_turn" });
    assert.deepEqual(guesses(live.getSnapshot()), ["9"]);
  });

  scene(`${way}, silence is noticed, and nothing is missed`, async ({ relay, follow, host }) => {
    relay.blocksSockets = blocksSockets;
    const live = follow({ patience: 1000 });
    await live.until(isConnected);
    relay.stall();
    await host("POST", "/guess", { guess: "9" });
    await live.until((it) => !it.connected);
    assert.deepEqual(guesses(await live.until(isConnected)), ["9"]);
  });

  scene(`${way}, a quiet table stays connected with one snapshot`, async ({ relay, follow }) => {
    relay.blocksSockets = blocksSockets;
    const live = follow({ patience: 1500 });
    const first = await live.until((it) => it.connected && it.table.seats[1].connected);
    await sleep(4500);
    assert.equal(live.getSnapshot(), first);
  });

  scene(`${way}, it hears who comes and goes`, async ({ relay, follow }) => {
    relay.blocksSockets = blocksSockets;
    const watcher = follow({ token: undefined });
    await watcher.until(isConnected);
    const bo = follow();
    await watcher.until(({ table }) => table.seats[1].connected);
    bo.close();
    await watcher.until(({ table }) => !table.seats[1].connected);
  });

  scene(`${way}, it ends with its token or its table`, async ({ relay, follow, host }) => {
    relay.blocksSockets = blocksSockets;
    const [bo, watcher] = [follow(), follow({ token: undefined })];
    await Promise.all([bo.until(isConnected), watcher.until(isConnected)]);
    await host("DELETE", "/seats/1");
    await assert.rejects(
      bo.until(() => false),
      { code: "unauthorized" },
    );
    await host("DELETE", "");
    await assert.rejects(
      watcher.until(() => false),
      { code: "table_not_found" },
    );
    await assert.rejects(
      follow().until(() => true),
      { code: "table_not_found" },
    );
    assert.deepEqual([bo.getSnapshot().closed, bo.getSnapshot().connected], [true, false]);
  });
}

scene("a move whose answer the socket lost happens once", async ({ relay, follow, host_token, sent }) => {
  const live = follow({ token: host_token, seat: 1, patience: 600_000 });
  await live.until(isConnected);
  relay.stall();
  await live.move({ action: "guess", guess: "9" }, { timeout: 1000 });
  assert.deepEqual(guesses(await live.until((it) => guesses(it).length)), ["9"]);
  assert.ok(sent(/^POST/));
});

scene("a move that waits for the socket can be stopped", async ({ relay, follow }) => {
  const [live, stopping] = [follow({ patience: 600_000 }), new AbortController()];
  await live.until(isConnected);
  relay.stall();
  const move = live.move({ action: "guess", guess: "9" }, { signal: stopping.signal });
  await sleep(50);
  stopping.abort();
  await assert.rejects(move, { name: "AbortError" });
});

scene("a move that is too long for the socket goes by HTTP", async ({ follow, sent }) => {
  const live = follow();
  await live.until(isConnected);
  await assert.rejects(live.move({ action: "say", text: "🂡".repeat(5000) }), { status: 422 });
  assert.deepEqual([sent(/^POST/), sent(/socket$/)], [1, 1]);
});

scene("after an outage it returns to the socket", async ({ relay, follow, sent }) => {
  const live = follow();
  await live.until(isConnected);
  relay.isDown = true;
  relay.cut();
  await eventually(() => sent(/events/) > 2);
  relay.isDown = false;
  await eventually(() => sent(/socket$/) === 3);
});

scene("a blocked socket is tried again, and nothing shows", async ({ relay, follow, sent }) => {
  relay.blocksSockets = true;
  const [live, shown] = [follow({ patience: 1000 }), new Set()];
  await live.until(isConnected);
  live.subscribe(({ connected }) => shown.add(connected));
  await eventually(() => sent(/socket$/) === 2);
  relay.blocksSockets = false;
  await eventually(() => sent(/socket$/) === 3);
  await sleep(500);
  await live.move({ action: "guess", guess: "9" });
  assert.deepEqual([[...shown], sent(/^POST/)], [[true], 0]);
});

scene(
  "a socket that has no room falls back to polls, and waits as they are told",
  async ({ follow, sent }) => {
    await Promise.all([follow().until(isConnected), follow().until(isConnected)]);
    const third = follow();
    await third.until(isConnected);
    await third.until((it) => !it.connected);
    const [requests, refusedAt] = [sent(/./), Date.now()];
    await eventually(() => sent(/./) > requests);
    assert.ok(Date.now() - refusedAt >= 4900);
  },
);

scene(
  "a page that wakes connects afresh, and a closed table stops listening",
  async ({ relay, follow, host }) => {
    globalThis.document = new EventTarget();
    const live = follow({ patience: 600_000 });
    await live.until(isConnected);
    relay.stall();
    await host("POST", "/guess", { guess: "9" });
    document.dispatchEvent(new Event("visibilitychange"));
    await live.until((it) => guesses(it).length);
    live.close();
    assert.deepEqual((await import("node:events")).getEventListeners(document, "visibilitychange"), []);
    delete globalThis.document;
  },
);

scene("a retry has the same key, and waits for Retry-After", async ({ relay, croupier, table }) => {
  const replies = [
    "502 Bad Gateway\r\n\r\n<html>",
    "429 Slow\r\nRetry-After: 2\r\n\r\n{}",
    "200 OK\r\n\r\n<portal>",
  ];
  const tries = [];
  relay.intercept = (_, head) => {
    tries.push({ at: Date.now(), key: head.match(/idempotency-key: (\w{32,})/i)[1] });
    return replies.shift();
  };
  assert.equal((await croupier.join({ code: table.join_code, name: "Di" })).seat, 3);
  assert.deepEqual([tries.length, new Set(tries.map((it) => it.key)).size], [4, 1]);
  assert.ok(tries[2].at - tries[1].at >= 2000);
});

scene("it gives up on a long Retry-After, a fault and a dead server", async ({ relay, croupier, sent }) => {
  relay.intercept = () => "429 Slow\r\nRetry-After: 600\r\n\r\n{}";
  await assert.rejects(croupier.games(), { status: 429, retryAfter: 600 });
  relay.intercept = () => '500 Oops\r\n\r\n{"code": "internal_error"}';
  await assert.rejects(croupier.games(), { code: "internal_error" });
  assert.equal(sent(/games/), 2);
  relay.isDown = true;
  await assert.rejects(croupier.games("de", { retryFor: 1000 }), Unreachable);
  assert.throws(() => createClient("localhost:8000"), /must begin with http/);
});

scene(
  "following outlasts a proxy's refusal and a fault, from its first request",
  async ({ relay, follow }) => {
    const replies = ["404 Not Found\r\n\r\n<html>", '500 Oops\r\n\r\n{"code": "internal_error"}'];
    relay.intercept = () => replies.shift();
    await follow().until(isConnected);
  },
);

scene("a claim waits to be allowed or turned down", async ({ croupier, table, host }) => {
  const claim = (allow) =>
    croupier.claim(
      { code: table.join_code, name: "Cy" },
      { onMark: (mark) => sleep(300).then(() => host("POST", "/seats/2/claim", { allow, mark })) },
    );
  await assert.rejects(claim(false), { code: "unauthorized" });
  assert.equal((await claim(true)).table.you.seat, 2);
});

scene("history is in the snapshot, and only new events go to onUpdate", async ({ follow, host }) => {
  const heard = [];
  const live = follow({ history: 3, onUpdate: ({ events }) => heard.push(...events) });
  const { events, table } = await live.until(isConnected);
  assert.deepEqual([events.map((it) => table.version - it.seq), heard], [[2, 1, 0], []]);
  const changed = await live.request("PATCH", "", { body: { settings: { locked: true } } });
  assert.deepEqual([heard, live.getSnapshot().events], [changed.events, [...events.slice(1), ...heard]]);
  assert.equal((await host("GET", "")).settings.locked, true);
});

scene("an `after` that the log does not reach is a reset", async ({ follow }) => {
  const update = await new Promise((onUpdate) => follow({ after: 10_000, onUpdate }));
  assert.equal(update.reset, true);
});

scene("the time is the server's, whatever this device's clock says", async ({ relay, croupier }) => {
  relay.intercept = () => "200 OK\r\nDate: Tue, 01 Jan 2041 00:00:00 GMT\r\n\r\n{}";
  await croupier.games();
  assert.equal(new Date(croupier.now()).getUTCFullYear(), 2041);
});

scene(
  "with no crypto, a join's key has some of the server's randomness",
  async ({ relay, croupier, table }) => {
    const real = Object.getOwnPropertyDescriptor(globalThis, "crypto");
    Object.defineProperty(globalThis, "crypto", { value: undefined, configurable: true });
    let key;
    relay.intercept = (line, head) => {
      key = head.match(/idempotency-key: (\w+)/i)?.[1];
      return line.startsWith("HEAD") && "200 OK\r\nX-Request-ID: fromtheserver\r\n\r\n";
    };
    await croupier
      .join({ code: table.join_code, name: "Di" })
      .finally(() => Object.defineProperty(globalThis, "crypto", real));
    assert.match(key, /^\w{32,}fromtheserver$/);
  },
);
