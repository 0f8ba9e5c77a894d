// The package's public names. index.d.ts has their types and says what each does.

export { createClient } from "./client.js";
export { Refusal, Unreachable } from "./errors.js";
export { randomKey } from "./keys.js";
