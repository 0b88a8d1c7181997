// Calls the server.

/** @typedef {{error: string, message: string, notes: string[], fix?: string, place?: {file: string, line: number}}} Fault */

/** An error that the server gave. */
export class Refusal extends Error {
  /** @param {Fault} fault */
  constructor(fault) {
    super(fault.error);
    this.fault = fault;
  }
}

/**
 * Gives the server's JSON, in which an int too large for a number is a string.
 * @param {string} route @param {object} [body] @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export async function call(route, body, signal) {
  const response = await fetch(`api/${route}`, body && { method: "POST", body: JSON.stringify(body), signal });
  const text = (await response.text()).replace(/"(?:[^"\\]|\\.)*"|(-?\d{16,})/g, (whole, digits) => (digits ? `"${digits}"` : whole));
  if (!response.ok) throw new Refusal(JSON.parse(text));
  return JSON.parse(text);
}
