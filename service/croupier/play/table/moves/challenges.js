// On a shared phone each player's challenge keeps its place, so that a late tap is never another's.

import { button, h } from "../../ui/dom.js";
import { shortName } from "../../ui/name.js";

/** @import { Session } from "../../api/session.js" */
/** @import { Offer } from "./controls.js" */

/** @param {Session} session @param {Offer[]} offers */
export function challengePad(session, offers) {
  if (!offers.length) return undefined;
  const { prompt } = offers[0].action;
  const buttons = session.localPlayers.map(({ seat, label }) => {
    const offer = offers.find(({ action }) => action.seat === seat);
    return button(shortName(label), () => offer?.send(), {
      key: offer?.key ?? seat,
      class: "person interrupts",
      disabled: !offer,
      "aria-label": `${label}: ${prompt}`,
      "data-action": offer?.action.action,
    });
  });
  return h("div.challenges", { role: "group", "aria-label": prompt }, h("b", {}, prompt), buttons);
}
