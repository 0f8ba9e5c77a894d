// A seat that moves to another device: the question that the table is asked, and the claimant's wait.

import { goToTable } from "../address.js";
import { claimSeat, settleClaim, takeSeatBack } from "../api/memberships.js";
import { ask } from "../ui/dialog.js";
import { button, h } from "../ui/dom.js";
import { reporting } from "../ui/notice.js";
import { tr } from "../ui/texts.js";

/** @import { Session } from "../api/session.js" */
/** @import { Claim, Seat } from "../api/types.js" */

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
function question(session, { seat, mark, allowed }) {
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

/** @param {Session} session @param {Seat} seat */
export function moveBack(session, seat) {
  const { membership, table, isHost } = session;
  const host = isHost ? membership : undefined;
  /** @param {AbortSignal} [signal] */
  const askFor = (signal) => claimSeat(membership.code ?? "", seat.label, host, signal);
  /** @param {AbortSignal} [signal] */
  async function insist(signal) {
    const mayTake = membership.former && table.reclaimable?.includes(seat.seat);
    goToTable((mayTake && (await takeSeatBack(membership, signal))) || (await askFor(signal)));
  }
  if (!session.playing || !table.reclaimable?.includes(seat.seat)) return reporting(insist());

  // Without the host's token a claim is only a request, and then the other device can hand over the cards.
  const request = !isHost && button(tr("Ask the other device"), () => reporting(askFor().then(goToTable)));
  const warning = h("p", {}, tr("If the other device was dealt hidden cards, you play them unseen."));
  return ask(
    tr("Move it back here"),
    warning,
    tr("Take it back now"),
    (_, signal) => insist(signal),
    request,
  );
}
