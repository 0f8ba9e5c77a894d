// This must compile, so each line under @ts-expect-error must not.

import { createClient, Refusal, type Table, type TableEvent } from "croupier-client";

const croupier = createClient("http://localhost:8000");
const { table } = await croupier.create({ game: "texas_holdem", rules: { texas_holdem: { big_blind: 4 } } });
await croupier.create({ game: (await croupier.games()).games[0].id });
await croupier.create({ game: "dice", rules: { dice: { sides: 6 } } });
// @ts-expect-error
await croupier.create({ game: "texas_holdme" });
// @ts-expect-error
await croupier.create({ game: "hearts", settings: { freinds: true } });
// @ts-expect-error
await croupier.create({ game: "dice", rules: { dice: { sides: "six" } } });

await croupier.join({ code: table.join_code, name: "Ann" });

const live = croupier.follow(table.id);
live.getSnapshot().error?.text satisfies string | undefined;
await live.move({ action: "raise", amount: 10, if_version: 3 });
await live.move({ action: "play", cards: ["7H"], rank: "7" });
await live.move({ action: "roll", count: 2, seat: 1 });
await live.answer(table.actions[0], { anything: 1 });
// @ts-expect-error
await live.move({ action: "rasie", amount: 10 });
// @ts-expect-error
await live.move({ action: "raise", amuont: 10 });
// @ts-expect-error
await live.move({ action: "fold", amount: 10 });
// @ts-expect-error
await live.move({ action: "guess" });

export const waiting: number[] = table.waiting_for;
export const isHere: boolean | undefined = table.seats[0].connected;
// @ts-expect-error
table.waitng_for;
// @ts-expect-error
table.actions.find((it) => it.action === "rasie");

export function describe(it: Table): string | number | undefined {
  // @ts-expect-error
  if (it.game === "texas_holdme") return;
  // @ts-expect-error
  it.state.texas_holdem;
  if (it.game === "texas_holdem") {
    // @ts-expect-error
    it.state.hearts;
    it.you.state?.texas_holdem.category satisfies string | undefined;
    return it.state.texas_holdem?.street ?? it.rules.texas_holdem.big_blind;
  }
  return it.game;
}

export function tell(event: TableEvent): string | number {
  // @ts-expect-error
  event.drank.amount;
  event.drank?.amount satisfies number | undefined;
  switch (event.type) {
    case "drank":
      // @ts-expect-error
      event.wagered.kind;
      return event.drank.amount;
    // @ts-expect-error
    case "drnak":
      return 0;
    default:
      return event.text;
  }
}

export function word(error: unknown): string | undefined {
  if (!(error instanceof Refusal)) return;
  // @ts-expect-error
  if (error.code === "stale_trun") return;
  return error.code === "stale_turn" ? "Too late." : error.text;
}
