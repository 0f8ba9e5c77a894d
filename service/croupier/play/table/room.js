// The screen of one table: connects to it, and redraws on every change.

import { LOBBY } from "../address.js";
import { forEver, request, tablePath } from "../api/client.js";
import { browserLanguage, speak } from "../api/languages.js";
import { end, forget } from "../api/memberships.js";
import { isRefusal } from "../api/refusal.js";
import { Session } from "../api/session.js";
import { drawGame } from "../games/index.js";
import { closeMootDialogs } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { fitAll } from "../ui/fit.js";
import { notify } from "../ui/notice.js";
import { redraw } from "../ui/redraw.js";
import { tr } from "../ui/texts.js";
import { showFailure } from "../ui/waiting.js";
import { inWords, reasonOf } from "../ui/words.js";
import { bar } from "./bar.js";
import { chimeOnTurn } from "./chime.js";
import { startClock } from "./clock.js";
import { dock } from "./dock.js";
import { felt } from "./felt.js";
import { isOwnTurn } from "./headline.js";
import { withMotion } from "./motion.js";
import { makeWayForRaces, racers } from "./moves/race.js";
import { followClaim, questions } from "./panels/claims.js";
import { joinPoster } from "./panels/invite.js";
import { ledger } from "./panels/ledger.js";
import { log } from "./panels/log.js";
import { dropStalePeek } from "./peek.js";

/** @import { Membership } from "../api/memberships.js" */
/** @import { Catalog, Game } from "../api/types.js" */
/** @import { Drawing } from "../games/drawing.js" */

/** @param {HTMLElement} app @param {Membership} membership @param {AbortSignal} signal Fires on leaving. */
export async function showRoom(app, membership, signal) {
  let table;
  try {
    table = await request("GET", tablePath(membership.id), {
      token: membership.token,
      signal,
      delays: forEver(),
    });
  } catch (error) {
    if (!signal.aborted) await speak(browserLanguage(), signal);
    return onEnd(error, membership);
  }
  let spoken = table.settings.language;
  let catalog = await speak(spoken, signal);
  if (signal.aborted) return;

  const chime = chimeOnTurn();
  const makeWay = makeWayForRaces();
  const session = new Session(membership, table, {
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
    const game = gameOf(session.table.game, catalog);
    const drawing = drawGame(session, game);
    makeWay(racers(session, drawing).length > 0);
    withMotion(app, () => {
      redraw(app, room(session, catalog, game, drawing));
      measure();
    });
    dropStalePeek(session);
    followClaim(session);
    chime(session);
  }

  function measure() {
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
  signal.addEventListener("abort", () => {
    stopClock();
    session.close();
  });
  draw();
}

/** @param {Session} session @param {Catalog} catalog @param {Game} game @param {Drawing} drawing */
function room(session, catalog, game, drawing) {
  const { table, membership } = session;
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
      { class: (session.present.length > 12 || drawing.fromPlaces) && "packed" },
      bar(session, catalog, game),
      felt(session, drawing),
      dock(session, catalog, drawing),
      questions(session),
    ),
    h("aside.side", {}, joinPoster(session), ledger(session), log(session)),
  );
}

/** A game may have been installed since the list was read. @param {string} id @param {Catalog} catalog @returns {Game} */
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
