// The screen of one table: connects to it, and redraws on every change.

import { LOBBY } from "../address.js";
import { browserLanguage, speak } from "../api/languages.js";
import { end, forget } from "../api/memberships.js";
import { isRefusal, reasonOf } from "../api/refusal.js";
import { followAs, Session } from "../api/session.js";
import { felt } from "../felt/felt.js";
import { withMotion } from "../felt/motion.js";
import { closeMootDialogs } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { fitAll, shrinkAll } from "../ui/fit.js";
import { notify } from "../ui/notice.js";
import { redraw } from "../ui/redraw.js";
import { tr } from "../ui/texts.js";
import { showFailure } from "../ui/waiting.js";
import { inWords } from "../ui/words.js";
import { bar } from "./bar.js";
import { chimeOnTurn } from "./chime.js";
import { startClock } from "./clock.js";
import { dock } from "./dock.js";
import { isOwnTurn } from "./headline.js";
import { makeWayForRaces, racers } from "./moves/race.js";
import { followClaim, questions } from "./panels/claims.js";
import { joinPoster } from "./panels/invite.js";
import { ledger } from "./panels/ledger.js";
import { log } from "./panels/log.js";
import { dropStalePeek } from "./peek.js";

/** @import { Membership } from "../api/memberships.js" */
/** @import { GameList, Game } from "../client/index.js" */

/** @param {HTMLElement} app @param {Membership} membership @param {AbortSignal} signal Fires on leaving. */
export async function showRoom(app, membership, signal) {
  const following = followAs(membership, signal);
  let first;
  try {
    first = await following.until(() => true);
  } catch (error) {
    if (!signal.aborted) await speak(browserLanguage(), signal);
    return onEnd(error, membership);
  }
  let spoken = first.table.settings.language;
  let catalog = await speak(spoken, signal);
  if (signal.aborted) return;
  if (following.getSnapshot().closed) return onEnd(following.getSnapshot().error, membership);

  const chime = chimeOnTurn();
  const makeWay = makeWayForRaces();
  const session = new Session(membership, following, {
    signal,
    onChange: draw,
    onEnd: (error) => onEnd(error, session.membership),
  });

  function draw() {
    if (spoken !== session.table.settings.language) {
      spoken = session.table.settings.language;
      speak(spoken, signal).then(
        (translated) => {
          catalog = translated;
          session.onChange();
        },
        () => {},
      );
    }
    document.title = isOwnTurn(session) ? `${tr("Your turn")} · Croupier` : "Croupier";
    makeWay(racers(session).length > 0);
    withMotion(app, () => {
      redraw(app, room(session, catalog));
      measure();
    });
    dropStalePeek(session);
    followClaim(session);
    chime(session);
  }

  function measure() {
    shrinkAll(app.querySelectorAll(".seat .hint, .seat .note > span"), 0.68);
    fitAll([".centre", ".controls", ".news"].map((box) => app.querySelector(box)));
  }

  /** @param {unknown} error @param {Membership} last */
  function onEnd(error, last) {
    if (signal.aborted) return;
    closeMootDialogs();
    if (isRefusal(error, "unauthorized") && last.token) {
      end(last);
      dispatchEvent(new Event("hashchange"));
    } else if (isRefusal(error, "table_not_found")) {
      forget(last);
      notify(reasonOf(error));
      location.replace(LOBBY);
    } else showFailure(app, error);
  }

  const stopClock = startClock(app);
  addEventListener("resize", measure, { signal });
  signal.addEventListener("abort", stopClock);
  draw();
}

/** @param {Session} session @param {GameList} catalog */
function room(session, catalog) {
  const { table, membership } = session;
  const game = gameOf(table.game, catalog);
  return h(
    "div.room",
    {
      key: table.id,
      class: !membership.as && "watching",
      "data-version": table.version,
      "data-status": table.status,
      "data-live": String(session.live),
    },
    h(
      "main.play",
      { class: session.present.length > 12 && "packed" },
      bar(session, catalog, game),
      felt(session, game.summary),
      dock(session, catalog),
      questions(session),
    ),
    h("aside.side", {}, joinPoster(session), ledger(session), log(session)),
  );
}

/** A game may have been installed since the list was read. @param {Game["id"]} id @param {GameList} catalog @returns {Game} */
function gameOf(id, { games }) {
  const title = inWords(id);
  const unlisted = {
    id,
    title,
    store_title: title,
    summary: "",
    min_players: 1,
    max_players: 20,
    scores: [],
    options: [],
  };
  return games.find((it) => it.id === id) ?? unlisted;
}
