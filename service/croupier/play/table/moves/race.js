// A race has the screen to itself, with a button for each player here that stays put until it is over.

import { setDialogAside } from "../../ui/dialog.js";
import { button, h } from "../../ui/dom.js";
import { shortName } from "../../ui/name.js";
import { isSecondTap } from "../../ui/taps.js";

/** @import { Session } from "../../api/session.js" */
/** @import { Seat } from "../../client/index.js" */
/** @import { Offer } from "./controls.js" */

const CROWD = 6;
const TWO_LINES = 10; // of a crowd's buttons

/** The seats on this device that are in a race, whether or not they have tapped. @param {Session} session */
export const racers = (session) => (session.alarm ? session.localPlayers : []);

/** @param {Session} session @param {Seat[]} seats @param {Offer[]} offers */
export function racePad(session, seats, offers) {
  // Whoever turned the card may tap that spot again, so nobody else's button goes there if there is room.
  const isRaised = session.shared && seats.length <= TWO_LINES;
  return h(
    "div.race",
    {
      "data-urgent": true,
      class: [seats.length > CROWD && "crowd", isRaised && "raised"],
    },
    seats.map((seat) =>
      raceButton(
        session,
        seat,
        offers.find(({ action }) => action.seat === seat.seat && !session.isSending(action)),
      ),
    ),
  );
}

/** @param {Session} session @param {Seat} seat @param {Offer} [offer] Absent once the seat has tapped. */
function raceButton({ shared }, { seat, label }, offer) {
  const words = offer?.action.prompt ?? "✓";
  /** On a shared phone, a double tap on the move before would count for whoever's button came there. @param {MouseEvent} event */
  const tap = (event) => (shared && isSecondTap(event)) || offer?.send();
  return button([shared && shortName(label), h("span", {}, words)], tap, {
    key: seat,
    // Fingers that are down together make no click.
    onpointerdown: tap,
    "aria-label": shared && `${label}: ${words}`,
    "aria-disabled": !offer && "true",
    "data-action": offer?.action.action,
  });
}

/** Gives what to call after each change, so that neither a dialog nor scrolling hides a race. */
export function makeWayForRaces() {
  let wasOn = false;
  return (/** @type {boolean} */ isOn) => {
    if (isOn !== wasOn) setDialogAside(isOn);
    if (isOn && !wasOn) scrollTo(0, 0);
    wasOn = isOn;
  };
}
