// Plays a round of every game, knowing the rules of none. Usage: node play.mjs [URL]

import createClient from "openapi-fetch";
import type { components, paths } from "../../generated/typescript/croupier.js";

type Action = components["schemas"]["Action"];
type Input = components["schemas"]["Input"];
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

function fewestCards(choices: string[], count: number, same?: string): string[] {
  // The part of a name that may differ.
  const ignored = same === "rank" ? /[CDHS]/g : same === "suit" ? /[^CDHS]/g : /./g;
  const like = (card: string) =>
    choices.filter((it) => it.replace(ignored, "") === card.replace(ignored, ""));
  return (choices.map(like).find((cards) => cards.length >= count) ?? []).slice(0, count);
}

/** A value that the input allows, or nothing if its kind is newer than this program. */
function answer({ kind, choices = [], seats = [], min, total, same, suggestions = [] }: Input) {
  switch (kind) {
    case "choice":
      return pick(choices);
    case "seat":
      return pick(seats);
    case "number":
      return min;
    case "text":
      return pick(suggestions) ?? "x";
    case "split":
      return [{ to: pick(seats), amount: total }];
    case "cards":
      return fewestCards(choices, min ?? 0, same);
  }
}

/** Challenging at random could keep a round going for ever. */
function isPlayable({ inputs, interrupts }: Action): boolean {
  return !interrupts && inputs.every((input) => answer(input) !== undefined);
}

async function send({ action, seat, turn, inputs }: Action) {
  const answers = Object.fromEntries(inputs.map((input) => [input.field, answer(input)]));
  // A new game's move has no generated type, so this borrows that of a move with no inputs.
  const route = `/v1/tables/{table_id}/${action}` as "/v1/tables/{table_id}/deal";
  const reply = await host.POST(route, { params, body: { ...answers, seat, if_turn: turn } });
  if (reply.error?.code !== "stale_turn") ok(reply); // the clock may have moved first
}

let place: { after: number; check?: string } = { after: 0 };

/** Follows the log from `place` to the end of a round, moving whenever it may. */
async function playRound(): Promise<void> {
  for (;;) {
    const query = { ...place, wait: 25 };
    const update = ok(await host.GET("/v1/tables/{table_id}/events", { params: { path, query } }));
    place = { after: update.next_after, check: update.next_check };
    for (const event of update.events) console.log(event.text);
    if (update.events.some((event) => event.round_ended)) return;
    if (update.has_more) continue;
    let { table } = update;
    const [seat] = table.waiting_for;
    if (seat !== undefined) {
      // Only a seat's own view lists its private actions.
      table = ok(await host.GET("/v1/tables/{table_id}", { params: { path, query: { seat } } }));
    }
    const action = pick(table.actions.filter(isPlayable));
    if (action) await send(action);
  }
}

// Ann cannot play alone. Branch on a refusal's `code`, and show people its `detail`.
const { error } = await host.POST("/v1/tables/{table_id}/start", { params });
if (error?.code === "not_enough_players") {
  console.log(`Refused: ${error.detail}`);
  for (const name of ["Bo", "Cy", "Di"]) {
    ok(await host.POST("/v1/tables/{table_id}/seats", { params, body: { name } }));
  }
}

// Only what is set is sent, so `unit` stays.
const changed = await host.PATCH("/v1/tables/{table_id}", { params, body: { settings: { max_drinks: 3 } } });
const { settings } = ok(changed).table;
console.log(`At most ${settings.max_drinks} ${settings.unit} at a time.`);

for (const game of games) {
  ok(await host.PATCH("/v1/tables/{table_id}", { params, body: { game: game.id } }));
  await playRound();
}
const { seats, scores } = ok(await anyone.GET("/v1/tables/{table_id}", { params }));
for (const { name, drinks, chips, points } of seats) {
  for (const [score, total] of Object.entries({ drinks, chips, points })) {
    if (scores.includes(score)) console.log(`${name}: ${total} ${score}`);
  }
}
