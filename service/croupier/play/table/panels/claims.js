// A seat that moves to another device: the question that the table is asked, and the claimant's wait.

import { goToTable, LOBBY } from "../../address.js";
import { claimSeat, settleClaim, takeSeatBack } from "../../api/memberships.js";
import { isRefusal } from "../../api/refusal.js";
import { ask } from "../../ui/dialog.js";
import { button, h } from "../../ui/dom.js";
import { notify, reporting } from "../../ui/notice.js";
import { tr } from "../../ui/texts.js";

/** @import { Session } from "../../api/session.js" */
/** @import { Claim, Seat } from "../../client/index.js" */

/** The marks of other people's seats that this device has chosen not to answer. @type {Set<string>} */
const ignored = new Set();

/** @type {WeakSet<Session>} */
const finishing = new WeakSet();

/** @param {Session} session */
const ownClaim = ({ table, membership }) => table.claims?.find((it) => it.mark === membership.claim?.mark);

/** @param {Session} session */
export function questions(session) {
  const { table, membership } = session;
  const isAsked = (/** @type {Claim} */ it) =>
    it !== ownClaim(session) && (session.isLocal(it.seat) || !(it.allowed || ignored.has(it.mark)));
  const asked = membership.token ? (table.claims?.filter(isAsked) ?? []) : [];
  const rows = asked.map((claim) => question(session, claim));
  return (
    rows.length > 0 && h("section.claims", { role: "alert", "aria-label": tr("Requests for a seat") }, rows)
  );
}

/** @param {Session} session @param {Claim} claim */
function question(session, { seat, mark, allowed, hosted }) {
  const name = session.nameOf(seat);
  const isHere = session.isLocal(seat);
  const answer = (/** @type {boolean} */ allow) => () =>
    reporting(session.change("POST", `/seats/${seat}/claim`, { allow, mark }));
  function ignore() {
    ignored.add(mark);
    session.onChange();
  }
  const words = isHere
    ? tr("Move {name}’s seat and cards to another device? Say yes only if you can see this mark on it.", {
        name,
      })
    : tr("Has {name} lost their phone? Say yes only if they show you this mark on another.", { name });
  return h(
    "div.claim",
    { key: mark },
    h(
      "p",
      {},
      words,
      hosted && [" ", tr("It is the host’s device that is asking.")],
      isHere && allowed && [" ", tr("Someone has allowed it, so it moves unless you say no.")],
    ),
    h("b.mark", {}, mark),
    h(
      "div.buttons",
      {},
      isHere ? button(tr("No"), answer(false)) : button(tr("Ignore"), ignore),
      button(tr("Yes, move it"), answer(true)),
    ),
  );
}

/** What the claimant sees while the claim is open. @param {Session} session */
export function waitingToBeLetIn(session) {
  const claim = ownClaim(session);
  if (!claim) return undefined;
  const words = claim.allowed
    ? tr("You are let in. The seat moves here as soon as it holds no hidden cards.")
    : tr("Say yes on your other device, or show this mark to another player.");
  return h("div.told", { role: "status" }, h("p", {}, words), h("b.mark", {}, claim.mark));
}

/** Once this device's claim has closed, finds out how and opens the table again. @param {Session} session */
export function followClaim(session) {
  if (!session.membership.claim || ownClaim(session) || finishing.has(session)) return;
  finishing.add(session);
  const settled = settleClaim(session.membership, Boolean(session.ownSeat));
  reporting(settled.then((membership) => session.isOpen && goToTable(membership)));
}

/** Whether this device was displaced from its seat, as far as it can tell. @param {Session} session */
export const mayTakeBack = ({ table, membership, isHost }) =>
  Boolean((isHost || membership.former) && table.reclaimable?.some((it) => it === membership.seat));

/** @param {Session} session @param {Seat} seat */
export function moveBack(session, seat) {
  const { membership, isHost } = session;
  /** @param {AbortSignal} [signal] */
  async function claim(signal) {
    try {
      goToTable(await claimSeat(membership.code ?? "", seat.label, isHost ? membership : undefined, signal));
    } catch (error) {
      if (!isRefusal(error, "code_not_found")) throw error;
      notify(tr("The table has a new code. Ask for it, and join under the same name."));
      location.hash = LOBBY;
    }
  }
  /** A host's claim takes the seat back by itself. @param {AbortSignal} [signal] */
  async function takeBack(signal) {
    const taken = !isHost && (await takeSeatBack(membership, signal));
    return taken ? goToTable(taken) : claim(signal);
  }
  if (!mayTakeBack(session)) return reporting(claim());
  if (!session.playing) return reporting(takeBack());

  const warning = h("p", {}, tr("If the other device was dealt hidden cards, you play them unseen."));
  const politely =
    !(isHost || membership.claim) && button(tr("Ask the other device"), () => reporting(claim()));
  return ask(
    tr("Move it back here"),
    warning,
    tr("Take it back now"),
    (_, signal) => takeBack(signal),
    politely,
  );
}
