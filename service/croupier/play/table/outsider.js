// For a browser that has no seat here, or no place in the game: why not, and the way back if there is one.

import { goToTable, tableAddress } from "../address.js";
import { joinTable, memberships } from "../api/memberships.js";
import { inOwnWords } from "../api/refusal.js";
import { button, h } from "../ui/dom.js";
import { reporting } from "../ui/notice.js";
import { ledgerColumns } from "../ui/scores.js";
import { tr } from "../ui/texts.js";
import { listed } from "../ui/words.js";
import { mayTakeBack, moveBack, waitingToBeLetIn } from "./panels/claims.js";
import { ownSettlement } from "./panels/settlement.js";
import { topUp } from "./panels/top-up.js";

/** @import { Session } from "../api/session.js" */

/** @param {Session} session */
export const outsider = (session) => [withoutSeat(session), withoutPlace(session)];

/** @param {Session} session */
function withoutSeat(session) {
  const { membership, table, ownSeat } = session;
  if (ownSeat) return undefined;
  const seated = memberships().find((it) => it.id === table.id && it.token && it.as !== membership.as);
  const back = seated && h("a.back", { href: tableAddress(seated) }, tr("Back to your seat"));
  if (membership.seat === undefined) return !session.isHost && back;

  const seat = table.seats.find((it) => it.seat === membership.seat);
  if (seat && seat.status !== "left") {
    const isRefused = membership.refused && !mayTakeBack(session);
    const again = button(isRefused ? tr("Ask again") : tr("Move it back here"), () =>
      moveBack(session, seat),
    );
    if (membership.claim) return [waitingToBeLetIn(session), mayTakeBack(session) && again];
    return told(
      membership.refused ? tr("You were not let in.") : tr("Your seat is now on another device."),
      back || (table.settings.friends && again),
    );
  }
  // Only the log knows whether a request to leave arrived, or a removal came first.
  const leaving = session.events.findLast((it) => it.seat_left?.seat === membership.seat);
  const wasRemoved = leaving?.seat_left?.kicked;
  if (session.isHost) {
    // A device that still has players needs the room back once they play on.
    const isNews = wasRemoved && (!session.shared || leaving.seq > session.acknowledged);
    return isNews && told(tr("You were removed from the table. You are still its host."));
  }
  const how = wasRemoved ? tr("You were removed from the table.") : tr("You have left the table.");
  const totals = seat && !seat.merged && ledgerColumns(table).map(({ name, of }) => `${name}: ${of(seat)}`);
  return told(leaving ? how : tr("You no longer have a seat here."), [
    totals && [h("p", {}, totals.join(" · ")), ownSettlement(session, seat)],
    back || (!wasRemoved && button(tr("Sit down again"), () => reporting(sitDownAgain(session)))),
  ]);
}

/** @param {Session} session */
async function sitDownAgain({ membership: { code = "", name = "" } }) {
  try {
    goToTable(await joinTable(code, name));
  } catch (error) {
    throw inOwnWords(error);
  }
}

/** @param {Session} session */
function withoutPlace(session) {
  const { ownSeat, shared, table, organises } = session;
  if (ownSeat?.waiting) return told(tr("The game is full, so you are waiting for a place."));
  const out = notDealtIn(session);
  const broke = out.filter((it) => it.status === "in" && table.scores.includes("chips") && !it.chips);
  if (shared) {
    const names = listed(broke.map((it) => it.label));
    return names && told(tr("Not in this round, for lack of chips: {names}", { names }));
  }
  if (broke.some((it) => !it.pending_chips))
    return told(
      tr("You have no chips, so you are not in this round."),
      organises
        ? button(tr("Top up…"), () => topUp(session, broke))
        : h("p", {}, tr("Ask the host for more.")),
    );
  if (ownSeat?.status === "sitting_out" && (out.length || !session.playing))
    return told(tr("You are sitting out."), h("p", {}, tr("To play again, use Edit in the scores.")));
  if (out.length && ownSeat?.owes_blind)
    return told(
      ownSeat.wait_for_blind
        ? tr("You owe a blind, and are waiting for the big blind.")
        : tr("You owe a blind. You play again with a big blind, within a few hands."),
    );
  return out.length > 0 && told(tr("You play from the next round."));
}

/** The seats on this device that have no part in the running round. @param {Session} session */
function notDealtIn({ playing, table, roundEvents, localSeats }) {
  const start = roundEvents[0]?.round_started;
  // A reply can bring a new round before its events have come.
  if (!playing || !start || start.round !== table.round) return [];
  return localSeats.filter(({ seat }) => seat !== table.dealer && !start.players.includes(seat));
}

/** @param {string} what @param {import("../ui/dom.js").Child} [more] */
const told = (what, more) => h("div.told", {}, h("p.warning", {}, what), more);
