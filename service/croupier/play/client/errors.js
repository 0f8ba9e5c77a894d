/** @import * as Api from "./index.js" */

/** @implements {Api.Refusal} */
export class Refusal extends Error {
  name = "Refusal";

  /** @param {Api.Refusal["problem"]} problem @param {number} [retryAfter] */
  constructor(problem, retryAfter) {
    super(problem.detail ?? `The server answered with status ${problem.status}.`);
    this.problem = problem;
    this.status = problem.status;
    this.code = problem.code;
    this.text = problem.text;
    this.retryAfter = retryAfter;
  }
}

/** @implements {Api.Unreachable} */
export class Unreachable extends Error {
  name = "Unreachable";
}

/** Whether the same request would be refused again, however long one waited. @param {unknown} error @returns {error is Refusal} */
export const isLasting = (error) =>
  error instanceof Refusal && error.status <= 500 && error.status !== 408 && error.status !== 429;

/** Whether following must end. A proxy's refusal has no code, and may pass, as may a fault of the server's.
 * @param {unknown} error @returns {error is Refusal} */
export const isFinal = (error) => isLasting(error) && error.code !== undefined && error.status < 500;

/** What a promise is rejected with when its caller has stopped it. React Native has no DOMException. */
export const stopped = () => Object.assign(new Error("It was stopped."), { name: "AbortError" });
