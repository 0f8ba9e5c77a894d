// Why a request failed, worded for a player. A refusal's own message is for developers, and is never shown.

import { Refusal, Unreachable } from "../client/index.js";
import { tr } from "../ui/texts.js";

/** @param {unknown} error */
export function reasonOf(error) {
  if (error instanceof Refusal) return ownWording(error) ?? error.text ?? mistaken();
  if (!(error instanceof Error)) return String(error);
  return error instanceof Unreachable || error.name === "AbortError" ? unreachable() : error.message;
}

/** @param {unknown} error */
export const fieldOf = (error) => (error instanceof Refusal ? error.problem.errors?.[0]?.field : undefined);

/** @param {unknown} error @param {string[]} codes @returns {error is Refusal} */
export const isRefusal = (error, ...codes) => error instanceof Refusal && codes.includes(error.code ?? "");

/** The server words a refusal in its table's language, which the lobby may not be in. @param {unknown} error */
export const inOwnWords = (error) =>
  error instanceof Refusal ? new Error(ownWording(error) ?? atTheDoor(error)) : error;

/** @param {Refusal} refusal */
function ownWording({ status, code }) {
  if (code === "table_not_found") return tr("That table has closed.");
  if (code === "code_not_found") return tr("No table has that code.");
  if (code === "stale_turn" || code === "stale_version")
    return tr("The table changed just before your move. Look again.");
  if (code === "too_many_claims")
    return tr("That seat has been asked for too often. Wait ten minutes, or ask the table for a new code.");
  if (status === 401) return notAllowed();
  if (status === 429) return tr("That was too many tries. Wait a minute.");
  return status >= 500 ? unreachable() : undefined;
}

/** @param {Refusal} refusal */
function atTheDoor(refusal) {
  const [{ status, code }, field] = [refusal, fieldOf(refusal)];
  if (code === "table_full") return tr("That table is full.");
  if (code === "table_locked") return tr("The table is locked, so the code admits nobody.");
  if (code === "seat_not_found") return tr("No person at that table has that name. Use another.");
  if (field === "code") return tr("No table has that code.");
  if (field === "players") return tr("That is more players than the table has seats.");
  if (field?.endsWith("name")) return tr("A name needs 1 to 40 characters.");
  return status === 403 ? notAllowed() : mistaken();
}

const notAllowed = () => tr("You are not allowed to do that.");

const mistaken = () => tr("That did not work. Check what you entered.");

const unreachable = () => tr("The server cannot be reached. Check the connection and try again.");
