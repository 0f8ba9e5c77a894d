// Adding, changing and removing seats.

import { LOBBY } from "../address.js";
import { forget } from "../api/memberships.js";
import { botNames } from "../ui/bot-names.js";
import { ask } from "../ui/dialog.js";
import { button, h } from "../ui/dom.js";
import { checkbox, field, input, select, text } from "../ui/forms.js";
import { reporting } from "../ui/notice.js";

/** @import { Session } from "../api/session.js" */
/** @import { Seat } from "../api/types.js" */

/** @param {Session} session @param {Seat} seat */
export const canManage = (session, seat) =>
  seat.status !== "left" && (session.inControl || seat === session.ownSeat);

/** @param {Session} session */
export function addBot(session) {
  const [name] = botNames(
    1,
    session.table.seats.map((seat) => seat.name),
  );
  return reporting(session.change("POST", "/seats", { name, bot: true }));
}

/** @param {Session} session */
export function addSeat(session) {
  const fields = [
    input("Name", "name", { required: true }),
    checkbox("A bot", "bot", false),
    h(
      "small",
      {},
      "Anyone but a bot plays on this device. Those with a phone of their own use the join code.",
    ),
  ];
  ask("Add a seat", fields, "Add", (data) =>
    session.change("POST", "/seats", { name: text(data, "name"), bot: data.has("bot") }),
  );
}

/** @param {Session} session @param {Seat} seat */
export function seatMenu(session, seat) {
  const own = seat.seat === session.membership.seat;
  if (!own && !session.isHost) return remove(session, seat);

  const { seats } = session.table;
  const before = {
    name: seat.name,
    sitting_out: seat.status === "sitting_out",
    chips: seat.chips,
    position: seats.findIndex((it) => it.seat === seat.seat),
  };
  const arranging = session.isHost && !session.playing;
  const ownsScreen = own && session.isHost;
  const fields = [
    input("Name", "name", { value: seat.name, required: true }),
    arranging &&
      h(
        "div.pair",
        {},
        input("Chips", "chips", { type: "number", min: 0, value: seat.chips, required: true }),
        field(
          "Place",
          select(
            seats.map((_, at) => [at, String(at + 1)]),
            before.position,
            { name: "position" },
          ),
        ),
      ),
    checkbox("Sit out from the next round", "sitting_out", before.sitting_out),
    ownsScreen && checkbox("Keep my cards in view", "show", session.showsCards),
  ];
  /** @param {FormData} data */
  async function save(data) {
    const after = {
      name: text(data, "name"),
      sitting_out: data.has("sitting_out"),
      ...(arranging && { chips: Number(data.get("chips")), position: Number(data.get("position")) }),
    };
    // What was left alone is not sent, so it cannot undo a change made meanwhile.
    const changes = Object.entries(after).filter(([name, value]) => value !== Reflect.get(before, name));
    await session.change("PATCH", `/seats/${seat.seat}`, Object.fromEntries(changes));
    if (ownsScreen && data.has("show") !== session.showsCards) await session.setShowsCards(data.has("show"));
  }
  ask(
    seat.name,
    fields,
    "Save",
    save,
    h(
      "div.buttons",
      {},
      session.isHost &&
        !seat.hosted &&
        !seat.bot &&
        button("Move to this device", () => takeOver(session, seat)),
      button(own ? "Leave the table" : "Remove", () => remove(session, seat), { class: "danger" }),
    ),
  );
}

/** @param {Session} session @param {Seat} seat */
function takeOver(session, seat) {
  const warning = h(
    "p",
    {},
    "For a lost or flat phone. That phone loses the seat, and everyone is told that you can see and play it.",
  );
  ask(`Move ${seat.name} here?`, warning, "Move the seat", () =>
    session.change("POST", `/seats/${seat.seat}/token`),
  );
}

/** @param {Session} session @param {Seat} seat */
function remove(session, seat) {
  const own = seat.seat === session.membership.seat;
  const warning = h("p", {}, "The seat is given up for good. Its line stays in the ledger.");
  ask(own ? "Leave the table?" : `Remove ${seat.name}?`, warning, own ? "Leave" : "Remove", async () => {
    const tail = `/seats/${seat.seat}`;
    if (!own || session.isHost) return session.change("DELETE", tail);
    await session.quit(tail);
    forget(session.membership);
    location.hash = LOBBY;
  });
}
