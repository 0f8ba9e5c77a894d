// The server that this page came from.

import { createClient } from "../client/index.js";

/** A player is watching, and would sooner be told of a failure than wait long. */
export const server = createClient(location.origin, { retryFor: 15_000 });

/** For what the page cannot do without. */
export const FOR_EVER = { retryFor: Infinity };
