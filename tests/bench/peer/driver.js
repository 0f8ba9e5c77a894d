// Plays a round at many tables at once and prints what a move cost, as one line of JSON.
// Usage: node driver.js boardgameio|croupier|croupier-sockets|croupier-no-streams|bare --port PORT
//          --pids PID,PID [--tables N] [--warm-up SECONDS] [--seconds SECONDS] [--history EVENTS]
//          [--game fuck_the_dealer|hearts] [--layout] [--pictures]

const { randomUUID } = require("node:crypto");
const { EventEmitter, once } = require("node:events");
const fs = require("node:fs");
const http = require("node:http");
const { createInterface } = require("node:readline");
const { buffer, text } = require("node:stream/consumers");
const { parseArgs } = require("node:util");
const { io } = require("socket.io-client");
const { WebSocket } = require("ws");

const HOST = "127.0.0.1";
const NAMES = ["Ann", "Bo", "Cy", "Di"];
const RANKS = "A 2 3 4 5 6 7 8 9 10 J Q K".split(" ");
// A round has so many `cards`. Each takes one move of that name, apart from those that the start deals.
const ROUNDS = {
  fuck_the_dealer: { cards: 39, move: "deal", dealt: 1 },
  hearts: { cards: 52, move: "play", dealt: 0 },
};
const PATIENCE_MS = 60_000;
const MICROSECONDS_PER_TICK = 10_000; // /proc counts in hundredths of a second

const {
  values: flags,
  positionals: [backend],
} = parseArgs({
  allowPositionals: true,
  options: {
    port: { type: "string" },
    pids: { type: "string" },
    tables: { type: "string", default: "32" },
    "warm-up": { type: "string", default: "10" },
    seconds: { type: "string", default: "10" },
    history: { type: "string", default: "0" },
    game: { type: "string", default: "fuck_the_dealer" },
    layout: { type: "boolean", default: false },
    pictures: { type: "boolean", default: false },
  },
});
const round = ROUNDS[flags.game];

function fail(reason) {
  console.error(`${backend ?? "driver"}: ${reason}`);
  process.exit(1);
}

function inTime(what, work) {
  const timer = setTimeout(fail, PATIENCE_MS, `${what} within ${PATIENCE_MS} ms`);
  return work.finally(() => clearTimeout(timer));
}

// The timeout drops an idle connection before the server can close it under a request.
const agent = new http.Agent({ keepAlive: true, timeout: 1000 });

async function request(method, path, { token, body } = {}) {
  const headers = {
    ...(token && { Authorization: `Bearer ${token}` }),
    ...(body && { "Content-Type": "application/json", "Idempotency-Key": randomUUID() }),
  };
  const sent = http.request({ host: HOST, port: flags.port, agent, method, path, headers });
  const [reply] = await once(sent.end(JSON.stringify(body)), "response");
  if (reply.statusCode >= 300) fail(`${method} ${path} gave ${reply.statusCode} ${await text(reply)}`);
  return reply;
}

const post = async (path, body, token) =>
  JSON.parse(await text(await request("POST", path, { token, body })));

/** What one player has heard. A back end adds `send`, which gives the version a move makes, and `leave`. */
class Player extends EventEmitter {
  version = -1;
  bytes = 0; // of the updates that it has had

  hear(version, action, input) {
    Object.assign(this, { version, action, input, heardAt: performance.now() });
    this.emit("heard");
  }

  async reach(version) {
    while (this.version < version) await once(this, "heard");
  }
}

const allReach = (players, version) => Promise.all(players.map((player) => player.reach(version)));

async function boardgameioTable() {
  const game = "fuck-the-dealer";
  const { matchID } = await post(`/games/${game}/create`, { numPlayers: NAMES.length });
  const seats = [];
  // One at a time, because simultaneous joins overwrite each other in asynchronous storage.
  for (const playerName of NAMES) seats.push(await post(`/games/${game}/${matchID}/join`, { playerName }));

  const players = seats.map(({ playerID, playerCredentials: credentials }) => {
    const player = new Player();
    const socket = io(`http://${HOST}:${flags.port}/${game}`, { transports: ["websocket"], forceNew: true });
    const hear = ({ G, ctx, _stateID }) =>
      player.hear(_stateID, !ctx.gameover && ctx.currentPlayer === playerID ? G.next : undefined);
    socket.on("sync", (_, { state }) => hear(state));
    socket.on("update", (_, state) => {
      if (state._stateID !== player.version + 1)
        fail(`a move was refused or lost after state ${player.version}`);
      hear(state);
    });
    socket.on("connect", () =>
      socket.io.engine.on("message", (data) => {
        player.bytes += Buffer.byteLength(data);
      }),
    );
    socket.on("disconnect", (reason) => fail(`a socket closed: ${reason}`));
    socket.emit("sync", matchID, playerID, credentials);
    player.send = (type, { guess }) => {
      const payload = { type, args: guess ? [guess] : [], playerID, credentials };
      socket.emit("update", { type: "MAKE_MOVE", payload }, player.version, matchID, playerID);
      return player.version + 1;
    };
    player.leave = () => socket.off().close();
    return player;
  });
  await allReach(players, 0);
  return { players };
}

async function startedTable() {
  const made = await post("/v1/tables", {
    game: flags.game,
    players: NAMES.map((name) => ({ name })),
    settings: { auto_deal: false },
  });
  const path = `/v1/tables/${made.table.id}`;
  await fillLog(path, made.host_token);
  const started = await post(`${path}/start`, {}, made.host_token);
  // Otherwise the tables of one measurement would weigh on the next.
  const remove = async () => text(await request("DELETE", path, { token: made.host_token }));
  return { made, path, started, remove };
}

/** Abandoned hands of stud make the most events for the fewest requests. */
async function fillLog(path, token) {
  if (flags.history === "0") return;
  const switchTo = async (game) => text(await request("PATCH", path, { token, body: { game } }));
  await switchTo("good_bad_ugly_stud");
  do await post(`${path}/start`, {}, token);
  while ((await post(`${path}/abandon`, {}, token)).table.version < Number(flags.history));
  await switchTo(flags.game);
}

/** Players who learn of each move from its reply. `send` gives the table after a move. */
function withoutStreams(table, send) {
  const players = NAMES.map(() => new Player());
  const tell = ({ version, waiting_for: [next], state }) => {
    const action = state.fuck_the_dealer.dealer_has_card ? "guess" : "deal";
    for (const [seat, player] of players.entries()) player.hear(version, seat === next ? action : undefined);
    return version;
  };
  for (const [seat, player] of players.entries()) {
    player.send = async (action, body) => tell(await send(seat, action, body));
    player.leave = () => {};
  }
  tell(table);
  return players;
}

async function croupierTableWithoutStreams() {
  const { made, path, started, remove } = await startedTable();
  const send = async (seat, action, body) =>
    (await post(`${path}/${action}`, body, made.seat_tokens[seat].token)).table;
  return { players: withoutStreams(started.table, send), remove };
}

/** The bare route knows no game, so this sends it the requests of a round in which every first guess misses. */
async function bareTable() {
  const id = randomUUID();
  let version = 0;
  const table = () => ({
    version,
    waiting_for: version < 3 * round.cards - 1 ? [version % NAMES.length] : [],
    state: { fuck_the_dealer: { dealer_has_card: version % 3 !== 2 } },
  });
  const send = async (_, action, body) => {
    await post(`/tables/${id}/${action}`, body, id);
    version += 1;
    return table();
  };
  return { players: withoutStreams(table(), send) };
}

function hearUpdate(player, { events, table, layout, next_after: version }, bytes) {
  player.bytes += bytes;
  if (flags.layout && !layout) fail("an update has no layout");
  if (player.version >= 0 && player.version + events.length !== version) {
    fail(`a player got ${events.length} events between ${player.version} and ${version}`);
  }
  if (version === player.version) return;
  const offer = table.actions.find(({ action, optional }) => action !== "start" && !optional);
  player.hear(version, offer?.action, offer?.inputs[0]);
}

async function streamingPlayer(path, token) {
  const player = new Player();
  const stream = await request("GET", `${path}/stream${flags.layout ? "?layout=true" : ""}`, { token });
  const lines = createInterface({ input: stream });
  lines.on("line", (line) => {
    if (!line.startsWith("data:")) return;
    hearUpdate(player, JSON.parse(line.slice("data:".length)), Buffer.byteLength(line));
  });
  lines.on("error", fail).on("close", () => fail("a stream ended"));
  player.send = async (action, body) => (await post(`${path}/${action}`, body, token)).table.version;
  player.leave = () => {
    lines.removeAllListeners().on("error", () => {});
    stream.destroy();
  };
  return player;
}

async function socketPlayer(path, token) {
  const player = new Player();
  const socket = new WebSocket(`ws://${HOST}:${flags.port}${path}/socket`);
  socket.on("message", (data) => {
    const { type, update, version, problem } = JSON.parse(data);
    if (type === "update") hearUpdate(player, update, data.length);
    if (type === "reply") player.emit("reply", version);
    if (type === "problem") fail(problem.detail);
  });
  socket.on("error", fail).on("close", (code) => fail(`a socket closed: ${code}`));
  await once(socket, "open");
  socket.send(JSON.stringify({ token, layout: flags.layout || undefined }));
  player.send = async (action, body) => {
    socket.send(JSON.stringify({ id: "move", action, key: randomUUID(), body }));
    const [version] = await once(player, "reply");
    return version;
  };
  player.leave = () => socket.removeAllListeners().close();
  return player;
}

async function croupierTable(connect) {
  const { made, path, started, remove } = await startedTable();
  const players = await Promise.all(made.seat_tokens.map(({ token }) => connect(path, token)));
  await allReach(players, started.table.version);
  const picture = async () => buffer(await request("GET", `${path}/picture`));
  return { players, remove, picture: flags.pictures ? picture : undefined };
}

async function close({ players, remove }) {
  for (const player of players) player.leave();
  await remove?.();
}

function bodyFor({ action, input }, movesMade) {
  if (action === "guess") return { guess: RANKS[movesMade % RANKS.length] };
  return input ? { [input.field]: input.choices.slice(0, input.min) } : {};
}

/** Plays until the round ends or time is up, and returns how long each move took to reach everyone. */
async function play({ players, picture }, deadline) {
  const delays = [];
  let cards = round.dealt;
  while (performance.now() < deadline) {
    const mover = players.find((player) => player.action);
    if (!mover && cards === round.cards) break;
    if (!mover) fail(`nobody can move after ${cards} cards`);
    const { action } = mover;
    if (action === round.move) cards += 1;
    if (cards > round.cards || delays.length >= 3 * round.cards) fail("the round does not end");
    const sentAt = performance.now();
    const move = async () => allReach(players, await mover.send(action, bodyFor(mover, delays.length)));
    await inTime(`a ${action} did not reach every player`, move());
    if (picture) await inTime("no picture came", picture());
    delays.push((picture ? performance.now() : Math.max(...players.map(({ heardAt }) => heardAt))) - sentAt);
  }
  return delays;
}

function processes() {
  return fs
    .readdirSync("/proc")
    .filter(Number)
    .flatMap((pid) => {
      try {
        const stat = fs.readFileSync(`/proc/${pid}/stat`, "utf8");
        const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
        const [user, system, reapedUser, reapedSystem] = fields.slice(11).map(Number);
        return { pid, parent: fields[1], ticks: user + system + reapedUser + reapedSystem };
      } catch {
        return []; // it ended meanwhile
      }
    });
}

/** Microseconds of CPU used so far by these processes and all their descendants. */
function cpuOf(roots) {
  const all = processes();
  const family = new Set(
    roots.map((root) => all.find(({ pid }) => pid === root) ?? fail(`no process ${root}`)),
  );
  for (const { pid } of family) {
    for (const child of all.filter(({ parent }) => parent === pid)) family.add(child);
  }
  return [...family].reduce((sum, { ticks }) => sum + ticks, 0) * MICROSECONDS_PER_TICK;
}

async function measure(openTable, seconds) {
  const opening = Array.from({ length: Number(flags.tables) }, openTable);
  const tables = await inTime("the tables did not open", Promise.all(opening));
  const roots = flags.pids.split(",");
  const players = tables.flatMap((table) => table.players);
  for (const player of players) player.bytes = 0;
  const cpuBefore = cpuOf(roots);
  const start = performance.now();
  const delays = (await Promise.all(tables.map((table) => play(table, start + seconds * 1000)))).flat();
  const elapsed = (performance.now() - start) / 1000;
  const cpu = cpuOf(roots) - cpuBefore;
  const bytes = players.reduce((sum, player) => sum + player.bytes, 0);
  await inTime("the tables did not close", Promise.all(tables.map(close)));

  delays.sort((a, b) => a - b);
  const percentile = (share) => Number(delays[Math.ceil(share * delays.length) - 1].toFixed(1));
  return {
    backend,
    moves: delays.length,
    moves_per_second: Math.round(delays.length / elapsed),
    p50_ms: percentile(0.5),
    p99_ms: percentile(0.99),
    cpu_us_per_move: Math.round(cpu / delays.length),
    bytes_per_reader: Math.round(bytes / delays.length / NAMES.length),
  };
}

async function main() {
  const openTable = {
    boardgameio: boardgameioTable,
    croupier: () => croupierTable(streamingPlayer),
    "croupier-sockets": () => croupierTable(socketPlayer),
    "croupier-no-streams": croupierTableWithoutStreams,
    bare: bareTable,
  }[backend];
  if (!openTable || !round || !flags.pids) fail("give a back end, a known --game and --pids");
  for (const flag of ["port", "tables", "warm-up", "seconds"]) {
    if (!(flags[flag] > 0)) fail(`--${flag} takes a positive number`);
  }
  await measure(openTable, Number(flags["warm-up"]));
  console.log(JSON.stringify(await measure(openTable, Number(flags.seconds))));
}

main().then(() => process.exit(0), fail);
