// Four phones play one round of each game, and then report what each heard and what was refused.
// Usage: node party.mjs URL DEVICE RULES_BY_GAME

import { becomes } from "./devices.mjs";

const [url, device, games] = process.argv.slice(2);
becomes[device]();
const { createClient } = await import("croupier-client");
const croupier = createClient(url, { timeout: 3000 });

const THINKING = 60; // so that a round lasts long enough to be harmed
const turnOf = (table) =>
  table.actions.find((it) => it.buttons.length && !it.interrupts && it.action !== "start");
const isOver = (table) => table.status === "finished";

async function play(live, refused) {
  for (;;) {
    const { table } = await live.until(({ table }) => isOver(table) || turnOf(table));
    if (isOver(table)) break;
    const action = turnOf(table);
    await new Promise((resolve) => setTimeout(resolve, THINKING));
    await live.press(action, action.buttons[0]).catch(async (error) => {
      // A race can end before a tap arrives.
      if (!action.optional && action.action !== "tap") refused.push([action.action, String(error)]);
      await live.until((now) => now.table.version > table.version);
    });
  }
  await live.until(({ table, events }) => events.at(-1)?.seq === table.version);
  live.close();
}

async function round([game, rules]) {
  const settings = { friends: true, auto_deal: true };
  const created = await croupier.create({ game, rules: { [game]: rules }, settings });
  const { table } = created;
  const [heard, refused, phones] = [[], [], []];
  for (const name of ["Ann", "Bo", "Cy", "Di"]) {
    const { token } = await croupier.join({ code: table.join_code, name });
    const own = [];
    heard.push(own);
    const onUpdate = ({ events }) => own.push(...events);
    phones.push(croupier.follow(table.id, { token, after: 0, patience: 1500, onUpdate }));
  }
  await phones[0].move({ action: "start" });
  await Promise.all(phones.map((live) => play(live, refused)));
  return { created, game, heard, refused };
}

console.log(JSON.stringify(await Promise.all(Object.entries(JSON.parse(games)).map(round))));
