// Adding, changing and removing seats.

import { isCalled } from "../../api/memberships.js";
import { botNames } from "../../ui/bot-names.js";
import { ask } from "../../ui/dialog.js";
import { button, h } from "../../ui/dom.js";
import { checkbox, field, input, select, text } from "../../ui/forms.js";
import { reporting } from "../../ui/notice.js";
import { keptScores } from "../../ui/scores.js";
import { tr } from "../../ui/texts.js";
import { topUp } from "./top-up.js";

/** @import { Session } from "../../api/session.js" */
/** @import { Seat } from "../../client/index.js" */

/** @param {Session} session @param {Seat} seat */
export const canManage = (session, seat) =>
  seat.status !== "left" && (session.inControl || seat === session.ownSeat);

let addingBot = false;

/** One at a time, since the next one's name depends on it. @param {Session} session */
export async function addBot(session) {
  if (addingBot) return;
  addingBot = true;
  const [name] = botNames(
    1,
    session.table.seats.map((seat) => seat.name),
  );
  await reporting(session.change("POST", "/seats", { name, bot: true }));
  addingBot = false;
}

/** @param {Session} session */
export function addSeat(session) {
  const fields = [
    input(tr("Name"), "name", { required: true }),
    checkbox(tr("A bot"), "bot", false),
    h(
      "small",
      {},
      tr("Anyone but a bot plays on this device. Those with a phone of their own use the join code."),
    ),
  ];
  ask(tr("Add a seat"), fields, tr("Add"), (data, signal) => {
    const [name, bot] = [text(data, "name"), data.has("bot")];
    const left = session.table.seats.filter((it) => it.status === "left" && it.hosted && !it.external_id);
    const former = bot ? undefined : left.findLast((it) => isCalled(it, name) && !it.merged);
    return session.change("POST", "/seats", { name, bot, seat: former?.seat }, signal);
  });
}

/** @param {Session} session @param {Seat} seat */
export function seatMenu(session, seat) {
  const own = seat.seat === session.ownSeat?.seat;
  if (!own && !session.organises) return remove(session, seat);

  const { seats } = session.table;
  const before = {
    name: seat.name,
    sitting_out: seat.status === "sitting_out" && !seat.waiting,
    wait_for_blind: Boolean(seat.wait_for_blind),
    drinks: seat.drinks,
    chips: seat.chips,
    points: seat.points,
    position: seats.findIndex((it) => it.seat === seat.seat),
  };
  const arranging = session.organises && !session.playing;
  const scores = keptScores(session.table).filter(([it]) => (it === "chips" ? arranging : session.organises));
  const asksOfBlind = seat.owes_blind || seat.wait_for_blind;
  const ownsScreen = own && session.isHost;
  const fields = [
    input(tr("Name"), "name", { value: seat.name, required: true }),
    scores.map(([score, name]) =>
      input(name, score, {
        type: "number",
        min: score !== "points" && 0,
        value: seat[score],
        required: true,
      }),
    ),
    arranging &&
      field(
        tr("Place"),
        select(
          seats.map((_, at) => [at, String(at + 1)]),
          before.position,
          { name: "position" },
        ),
      ),
    checkbox(tr("Sit out from the next round"), "sitting_out", before.sitting_out),
    asksOfBlind &&
      checkbox(tr("Wait for the big blind, and post none"), "wait_for_blind", before.wait_for_blind),
    ownsScreen && checkbox(tr("Keep my cards in view"), "show", session.showsCards),
  ];
  /** @param {FormData} data @param {AbortSignal} signal */
  async function save(data, signal) {
    const after = {
      name: text(data, "name"),
      sitting_out: data.has("sitting_out"),
      wait_for_blind: data.has("wait_for_blind"),
      ...Object.fromEntries(scores.map(([score]) => [score, Number(data.get(score))])),
      ...(arranging && { position: Number(data.get("position")) }),
    };
    // What was left alone is not sent, so it cannot undo a change made meanwhile.
    const changes = Object.entries(after).filter(([name, value]) => value !== Reflect.get(before, name));
    const now = session.table.seats.find((it) => it.seat === seat.seat);
    if (changes.some(([name]) => name === "chips") && now?.chips !== seat.chips)
      throw new Error(tr("The chips have changed since you opened this. Close it and look again."));
    await session.change("PATCH", `/seats/${seat.seat}`, Object.fromEntries(changes), signal);
    if (ownsScreen && data.has("show") !== session.showsCards) await session.setShowsCards(data.has("show"));
  }
  ask(
    seat.label,
    fields,
    tr("Save"),
    save,
    h(
      "div.buttons",
      {},
      session.organises &&
        session.table.scores.includes("chips") &&
        button(tr("Top up…"), () => topUp(session, [seat])),
      session.isHost &&
        !seat.hosted &&
        !seat.bot &&
        button(tr("Move to this device"), () => takeOver(session, seat)),
      button(own ? tr("Leave the table") : tr("Remove"), () => remove(session, seat), { class: "danger" }),
    ),
  );
}

/** @param {Session} session @param {Seat} seat */
function takeOver(session, { seat, label: name }) {
  const warning = h(
    "p",
    {},
    tr(
      "For a lost or flat phone. That phone loses the seat, and everyone is told that you can see and play it.",
    ),
  );
  ask(tr("Move {name} here?", { name }), warning, tr("Move the seat"), (_, signal) =>
    session.change("POST", `/seats/${seat}/token`, undefined, signal),
  );
}

/** @param {Session} session @param {number} seat @param {boolean} ban @param {AbortSignal} signal */
async function kick(session, seat, ban, signal) {
  const code = session.table.join_code;
  await session.change("DELETE", `/seats/${seat}${ban ? "?ban=true" : ""}`, undefined, signal);
  // A ban leaves the code alone if the seat had an external_id.
  if (ban && session.table.join_code === code) await session.change("POST", "/join_code", undefined, signal);
}

/** @param {Session} session @param {Seat} seat */
export function remove(session, { seat, bot, label: name }) {
  const own = seat === session.ownSeat?.seat;
  const warning = h("p", {}, tr("The score stays on the list, and goes on if the player comes back."));
  const title = own ? tr("Leave the table") : tr("Remove {name}?", { name });
  const ban =
    !own && !bot && session.organises && checkbox(tr("Keep them out: change the join code"), "ban", false);
  ask(title, [warning, ban], own ? tr("Leave") : tr("Remove"), async (data, signal) => {
    const tail = `/seats/${seat}`;
    if (!own) return kick(session, seat, data.has("ban"), signal);
    if (session.isHost) return session.change("DELETE", `${tail}?kicked=false`, undefined, signal);
    await session.request("DELETE", tail, { signal });
  });
}
