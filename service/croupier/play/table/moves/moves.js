// Sorts `actions` into the move that is awaited and those that go beside it.

import { inTab } from "../../api/storage.js";
import { h } from "../../ui/dom.js";
import { shortName } from "../../ui/name.js";
import { reporting } from "../../ui/notice.js";
import { tr } from "../../ui/texts.js";
import { peekToPlay } from "../peek.js";
import { challengePad } from "./challenges.js";
import { asking, control, mover, opener } from "./controls.js";
import { isAnswerable } from "./move-form.js";
import { racePad, racers } from "./race.js";

/** @import { Session } from "../../api/session.js" */
/** @import { Action } from "../../client/index.js" */
/** @import { Offer } from "./controls.js" */

/** @param {Session} session */
export function moves(session) {
  const offers = session.actions.filter(isAnswerable).map((action) => offerOf(session, action));
  const standIns = offers.filter(({ action }) => absentee(session, action) !== undefined);
  const own = offers.filter((offer) => !standIns.includes(offer));
  const awaited = own.filter(({ action }) => !action.optional);
  const optional = own.filter(({ action }) => action.optional);
  // When several players on one device are asked at once, they answer one after another.
  const first = awaited.filter(({ action }) => action.seat === awaited[0].action.seat);
  const instant = optional.filter(({ action }) => !action.inputs.length && action.action !== "undo");
  const racing = racers(session);
  // A turn's clock may be running, so its move stays within reach.
  if (racing.length) return { main: racePad(session, racing, instant), asides: first.map(namedButton) };
  const challenges = instant.filter(({ action }) => session.shared && action.interrupts);
  const others = optional.filter((it) => !challenges.includes(it));
  // A question's answers need the room, so what can wait goes with the asides.
  const quick = first.some(({ action }) => action.inputs.length)
    ? []
    : others.filter((it) => instant.includes(it));
  return {
    main: h(
      "div.moves",
      {},
      peekToPlay(session),
      first.map(control),
      quickButtons(quick),
      challengePad(session, challenges),
    ),
    asides: [standIns.map(standInButton), others.filter((it) => !quick.includes(it)).map(namedButton)],
  };
}

/** @param {Session} session @param {Action} action @returns {Offer} */
function offerOf(session, action) {
  return {
    session,
    action,
    key: [session.table.id, action.turn, action.seat, action.action].join(),
    send(values) {
      inTab.set("typed", undefined);
      return reporting(session.move(action, values));
    },
  };
}

/** The dealer whose move this is, if that is nobody on this device. @param {Session} session @param {Action} action */
function absentee(session, { optional, seat }) {
  const { waiting_for, dealer } = session.table;
  if (optional || waiting_for.some((it) => it === seat)) return undefined;
  return waiting_for.find((it) => it === dealer && !session.isLocal(it));
}

/** @param {Offer} offer */
function standInButton(offer) {
  const { session, action } = offer;
  const name = session.nameOf(absentee(session, action) ?? 0);
  return opener(offer, tr("For {name}: {move}", { name, move: action.prompt }), { class: "stand-in" });
}

/** @param {Offer} offer */
function namedButton(offer) {
  const { session, action } = offer;
  const whose = session.shared && action.seat !== undefined && session.nameOf(action.seat);
  return opener(offer, [whose && [h("bdi", {}, whose), ": "], action.prompt], {
    class: action.interrupts ? "optional interrupts" : "optional",
  });
}

/** Where a crowd on one device is offered the same move, it is named once. @param {Offer[]} offers */
function quickButtons(offers) {
  const [first] = offers;
  if (offers.length <= 6 || offers.some(({ action }) => action.action !== first.action.action))
    return offers.map(namedButton);
  const names = offers.map((offer) =>
    mover(
      offer,
      shortName(offer.session.nameOf(offer.action.seat ?? 0)),
      {},
      { class: "choice person small" },
    ),
  );
  return asking({ ...first, key: first.action.action }, names);
}
