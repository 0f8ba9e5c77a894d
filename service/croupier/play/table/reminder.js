// What this device's players must not miss. It stays until it is dismissed, or the device next takes a turn.

import { button, h } from "../ui/dom.js";
import { figure, isolated, tr } from "../ui/texts.js";
import { listed } from "../ui/words.js";
import { currentEvents } from "./news.js";

/** @import { Session } from "../api/session.js" */
/** @import { TableEvent } from "../client/index.js" */

/** @param {Session} session */
export function reminder(session) {
  const unseen = unseenEvents(session);
  // The events of one move share their time.
  const latest = session.roundEvents.findLast((event) => event.level === "key")?.at;
  const [fresh, old] = [unseen.filter(({ at }) => at === latest), unseen.filter(({ at }) => at !== latest)];
  const losses = currentEvents(session).filter((event) => unseen.includes(event) && isLoss(session, event));
  const now = [...toDrink(session, fresh), ...losses.map((event) => event.text)].join(" · ");
  const before = owed(session, old);
  if (!now && !before) return undefined;
  function dismiss() {
    session.acknowledge();
    session.onChange();
  }
  const content = [
    h("b", { role: "alert" }, now, before && h("small", {}, before)),
    h("span", { role: "img", "aria-label": tr("Close") }, "×"),
  ];
  const looks = ["reminder", (now + before).length > 24 && "long", !now && "old"];
  return button(content, dismiss, { class: looks, key: now + before });
}

/** Those that still count: not dismissed, taken back, or wiped by a rematch. @param {Session} session */
function unseenEvents({ events, acknowledged }) {
  const undone = events.flatMap((event) => event.move_undone ?? []);
  const after = Math.max(acknowledged, events.findLast((event) => event.type === "ledger_reset")?.seq ?? 0);
  return events.filter(
    ({ seq }) => seq > after && !undone.some((it) => it.first_seq <= seq && seq <= it.last_seq),
  );
}

/** The names for each amount, so that a shared phone has room for everyone. @param {Session} session @param {TableEvent[]} events */
function drinkers({ localSeats }, events) {
  /** @type {Map<number, string[]>} */
  const names = new Map();
  for (const { seat, label } of localSeats) {
    const count = events.reduce((sum, { drank }) => sum + (drank?.seat === seat ? drank.amount : 0), 0);
    if (count) names.set(count, [...(names.get(count) ?? []), label]);
  }
  return [...names];
}

/** @param {Session} session @param {TableEvent[]} events */
const toDrink = (session, events) =>
  drinkers(session, events).map(([count, names]) => {
    if (!session.shared) return tr("You drink {count}", { count });
    return names.length > 1
      ? tr("{names} drink {count} each", { names: listed(names), count })
      : tr("{name} drinks {count}", { name: names[0], count });
  });

/** @param {Session} session @param {TableEvent[]} events */
function owed(session, events) {
  const amounts = drinkers(session, events)
    .map(([count, names]) => {
      if (names.length > 1) return tr("{names} {count} each", { names: listed(names), count });
      return session.shared ? `${isolated(names[0])}\u00a0${figure(count)}` : figure(count);
    })
    .join(" · ");
  return amounts && tr("Owed from before: {amounts}", { amounts });
}

/** Cards or a hand that the game took away. @param {Session} session @param {TableEvent} event */
function isLoss(session, { level, cards_moved, folded }) {
  const loser = cards_moved?.to_place === "discards" ? cards_moved.from_seat : folded?.seat;
  return level === "key" && session.isLocal(loser);
}
