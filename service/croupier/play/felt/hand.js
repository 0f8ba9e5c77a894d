// One's own hand, across the whole table if it is long or is played from.

import { Picker, picksFrom } from "../table/moves/card-picker.js";
import { h } from "../ui/dom.js";
import { reporting } from "../ui/notice.js";
import { tr } from "../ui/texts.js";
import { isAtSeat, isDrawn, markOf } from "./areas.js";

/** @import { Session } from "../api/session.js" */
/** @import { Area, Layout } from "../client/index.js" */

const MOST_AT_A_SEAT = 4;

/** The game that has needed the room. It keeps it, so that the table does not jump as a hand shrinks. */
let widenedFor = "";

/** What has been tapped so far, which outlasts a redraw but not its offers. */
let chosen = { of: "", picks: Picker.nothing() };

/** The hand as it last was, and which of its cards were new then. @type {{round: string, codes: string[], fresh: string[]}} */
let last = { round: "", codes: [], fresh: [] };

/** Points out the cards that have just come into a hand, until it next changes. @param {Session} session */
function withNewMarked({ table, layout }) {
  const cards = heldCards(layout);
  const [round, codes] = [[table.id, table.round].join(), cards.map((it) => it.code)];
  if (round !== last.round || codes.join() !== last.codes.join()) {
    const before = round === last.round && last.codes.length ? last.codes : codes;
    last = { round, codes, fresh: codes.filter((code) => !before.includes(code)) };
  }
  return cards.map(({ code, mark }) => ({ code, mark: mark || (last.fresh.includes(code) ? "fresh" : "") }));
}

/** Whether only its owner sees any of it. @param {Area} area */
export const isHeld = (area) => isAtSeat(area) && isDrawn(area) && /^P+$/.test(area.order);

/** Those cards, and the marks on them. @param {Layout} layout @param {(area: Area) => boolean} [isWanted] */
export const heldCards = ({ areas }, isWanted = isHeld) =>
  areas.filter(isWanted).flatMap((area) => area.cards.map((code) => ({ code, mark: markOf(area, code) })));

/** The hand, with the awaited moves that take cards from it. @param {Session} session */
export function handPicker(session) {
  const cards = withNewMarked(session);
  const actions = session.actions.filter(
    (it) => !it.optional && it.seat === session.ownSeat?.seat && picksFrom(it, cards),
  );
  const of = JSON.stringify([session.table.id, cards, actions.map((it) => [it.turn, it.inputs])]);
  if (chosen.of !== of) chosen = { of, picks: Picker.nothing() };
  const offers = actions.map((action) => ({
    action,
    send: (/** @type {object} */ values) => reporting(session.move(action, values)),
  }));
  return new Picker(cards, offers, session.faces, chosen.picks, session.onChange);
}

/** @param {Session} session */
export function handTray(session) {
  const { table, playing, showsCards } = session;
  const picker = handPicker(session);
  const game = [table.id, table.game].join();
  if (picker.cards.length > MOST_AT_A_SEAT || picker.offers.length) widenedFor = game;
  if (widenedFor !== game || !playing || !showsCards) return undefined;
  return h("div.own-hand.private", { role: "group", "aria-label": tr("Only you see") }, picker.tray());
}
