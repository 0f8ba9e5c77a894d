// Plays a round of every game, knowing the rules of none. Usage: node play.mjs [URL]

import createClient from "openapi-fetch";
import type { components, paths } from "../../generated/typescript/croupier.js";

type Action = components["schemas"]["Action"];
type Problem = components["schemas"]["Problem"];

function ok<T>(reply: { data?: T; error?: Problem }): T {
  if (reply.data === undefined) throw new Error(`${reply.error?.code}: ${reply.error?.detail}`);
  return reply.data;
}

function pick<T>(items: T[]): T {
  return items[Math.floor(Math.random() * items.length)];
}

const baseUrl = process.argv[2] ?? "http://localhost:8000";
const anyone = createClient<paths>({ baseUrl });
const { games } = ok(await anyone.GET("/v1/games"));
const created = ok(
  await anyone.POST("/v1/tables", {
    body: { game: games[0].id, players: [{ name: "Ann" }], settings: { unit: "sips" } },
  }),
);
const host = createClient<paths>({ baseUrl, headers: { Authorization: `Bearer ${created.host_token}` } });
const path = { table_id: created.table.id };
const params = { path };
console.log(`Table ${path.table_id}`);

/** What makes the move that an action offers, or nothing if the action is newer than this program. */
function sender({ action, seat, choices = [], amount = 0, targets = [], cards = [], min }: Action) {
  switch (action) {
    case "start":
    case "deal":
    case "flip":
    case "check":
    case "call":
    case "fold":
      return () => host.POST(`/v1/tables/{table_id}/${action}`, { params, body: { seat } });
    case "bet":
    case "raise":
      return () => host.POST(`/v1/tables/{table_id}/${action}`, { params, body: { seat, amount: min } });
    case "guess":
      return () => host.POST("/v1/tables/{table_id}/guess", { params, body: { seat, guess: pick(choices) } });
    case "give": {
      const body = { seat, drinks: [{ to: pick(targets), amount }] };
      return () => host.POST("/v1/tables/{table_id}/give", { params, body });
    }
    case "pass": {
      const body = { seat, card: cards[0], to: pick(targets) };
      return () => host.POST("/v1/tables/{table_id}/pass", { params, body });
    }
  }
}

/** Follows the log from `after`, moving whenever it may. Returns where the next round goes on from. */
async function playRound(after: number): Promise<number> {
  for (;;) {
    const query = { after, wait: 25 };
    const update = ok(await host.GET("/v1/tables/{table_id}/events", { params: { path, query } }));
    after = update.next_after;
    for (const event of update.events) {
      console.log(event.text);
      if (event.round_ended) return event.seq;
    }
    const send = pick(update.table.actions.map(sender).filter(Boolean));
    if (send && !update.has_more) ok(await send());
  }
}

// Ann cannot play alone. Branch on a refusal's `code`, and show people its `detail`.
const { error } = await host.POST("/v1/tables/{table_id}/start", { params });
if (error?.code === "not_enough_players") {
  console.log(`Refused: ${error.detail}`);
  for (const body of [{ name: "Bo" }, { name: "Cy", bot: true }]) {
    ok(await host.POST("/v1/tables/{table_id}/seats", { params, body }));
  }
}

// Only what is set is sent, so `unit` stays.
const changed = await host.PATCH("/v1/tables/{table_id}", { params, body: { settings: { max_drinks: 3 } } });
const { settings } = ok(changed).table;
console.log(`At most ${settings.max_drinks} ${settings.unit} at a time.`);

let after = 0;
for (const game of games) {
  ok(await host.PATCH("/v1/tables/{table_id}", { params, body: { game: game.id } }));
  after = await playRound(after);
}
for (const seat of ok(await anyone.GET("/v1/tables/{table_id}", { params })).seats) {
  console.log(`${seat.name}: ${seat.drinks} ${settings.unit}, ${seat.chips} chips`);
}
