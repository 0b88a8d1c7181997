// Watches what the server serves: the file may be saved or deleted, and the server stopped or started on another game.
import { call, NoAnswer } from "./api.js";

/**
 * @typedef {object} Served what `api/given` says; it is empty for a server with no game
 * @property {string} [name]
 * @property {string} [id] tells two files of one name apart
 * @property {string} [source] the text of a rule file
 * @property {string} [fault] why the file cannot be used now
 */

const fastPollMilliseconds = 200;
const slowPollMilliseconds = 1000;

// An editor may empty or remove a file and then write it in pieces. So a change counts only when so many answers in a
// row agree on it, and a fault only after more of them.
const answersForChange = 2;
const answersForFault = 6;

/**
 * Asks the server again and again, for as long as the page is open.
 * @param {Served} first what it served when the page opened
 * @param {(served: Served) => void} onChange is also called when the server answers again
 * @param {(error: NoAnswer) => void} onSilence
 */
export async function watchServed(first, onChange, onSilence) {
  let believed = JSON.stringify(first);
  let previous = believed;
  let agreeing = 0;
  let followsFile = first.source !== undefined;
  for (;;) {
    const pause = followsFile || previous !== believed ? fastPollMilliseconds : slowPollMilliseconds;
    await new Promise((resolve) => setTimeout(resolve, pause));
    const answer = await ask();
    const silent = answer instanceof NoAnswer;
    const text = silent ? "" : JSON.stringify(answer);
    agreeing = text === previous ? agreeing + 1 : 1;
    previous = text;
    const needed = !silent && answer.fault ? answersForFault : answersForChange;
    if (text === believed || agreeing < needed) continue;
    believed = text;
    followsFile = !silent && answer.source !== undefined;
    if (silent) {
      onSilence(answer);
    } else {
      onChange(answer);
    }
  }
}

/** @returns {Promise<Served | NoAnswer>} */
function ask() {
  return call("given").catch((error) => new NoAnswer(error));
}
