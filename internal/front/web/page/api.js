// Calls the server's JSON API.

/**
 * @typedef {object} Fault
 * @property {string} error all of it on one line
 * @property {string} message
 * @property {string[]} notes
 * @property {string} [fix]
 * @property {string} [option] the one at fault, such as "set"
 * @property {{file: string, line: number}} [place]
 */

/** An error that the server gave. */
export class Refusal extends Error {
  /** @param {Fault} fault */
  constructor(fault) {
    super(fault.error);
    this.fault = fault;
  }
}

/** No answer came from the server. */
export class NoAnswer extends Error {
  /** @param {unknown} cause */
  constructor(cause) {
    super("The server does not answer. Is grundy serve still running?", { cause });
  }
}

// A number holds every int of up to 15 digits exactly. Strings are matched too, so that digits in them are passed over.
const stringOrLongInt = /"(?:[^"\\]|\\.)*"|(?<![\d.])(-?\d{16,})/g;

/** @param {string} json */
function quoteLongInts(json) {
  return json.replace(stringOrLongInt, (whole, digits) => (digits ? `"${digits}"` : whole));
}

/**
 * Gives the server's JSON, in which an int too large for a number is a string.
 * @param {string} route
 * @param {object} [body] is sent by POST; without one the request is a GET
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export async function call(route, body, signal) {
  const options = body ? { method: "POST", body: JSON.stringify(body), signal } : { signal };
  let response;
  let answer;
  try {
    response = await fetch(`api/${route}`, options);
    answer = JSON.parse(quoteLongInts(await response.text()));
  } catch (error) {
    throw new NoAnswer(error);
  }
  if (!response.ok) throw new Refusal(answer);
  return answer;
}
