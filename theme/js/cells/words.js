/** All that the scripts say about cells, edits, exercises and questions. */

export const WORDS = {
  edit: "Edit",
  run: "Run",
  runHint: "Ctrl+Enter",
  stop: "Stop",
  restore: "Restore",
  check: "Check",
  discard: "Discard",
  play: "Play",
  step: "Step",
  reset: "Reset",
  playControl: "Play {control}",
  rangeStart: "{control}, from",
  rangeEnd: "{control}, to",
  cellEditor: "Python code of cell {number}",
  figureEditor: "Python code of the figure {name}",
  starting: "Starting Python…",
  running: "Running…",
  done: "Done.",
  stopped: "Stopped.",
  tooSlow: "This code did not answer in {seconds} seconds, and was stopped.",
  outOfMemory: "This code ran out of memory, and was stopped.",
  crashed: "This code crashed Python. You can run it again.",
  noPython: "Python could not be loaded, so this code cannot run. It may need a connection.",
  noEditor: "The editor could not be loaded, so this code cannot be edited or run. " +
    "It may need a connection.",
  errorAtLine: "Line {line}: {message}",
  failedAbove: "This did not run, because a cell above it failed.",
  failedUnseen: "Code that this page runs unseen has failed. {message}",
  cutOff: "The rest of the output is cut off.",
  stale: "Out of date: a cell above has run since.",
  staleForGood: "This is the result of the author’s code, without your edits.",
  edited: "Edited",
  usesYourCode: "Runs your code",
  editWaiting: "Your edit is waiting",
  figureFailed: "Your code cannot draw this figure. {message}",
  restored: "This is your saved edit. Press Run to use it.",
  authorChanged: "The author has changed this code since you edited it. " +
    "Your version is kept here, and Restore takes the author’s new one.",
  authorsCode: "Show the author’s new code",
  notSaved: "This browser cannot keep your edit, so it will be gone when you leave.",
  orphans: "You edited code that is no longer on this page. Your edits are kept here.",
  right: "That is right.",
  wrong: "That is not right yet.",
  wrongAbove: "This ran with your code for an earlier exercise, which has not passed its check.",
  partlyRight: "That is right so far, but there is more.",
  chooseFirst: "Choose an answer first.",
  notANumber: "Type a number, such as 0.25 or 1/4.",
};

/**
 * @param {string} sentence
 * @param {Record<string, string | number>} values
 */
export function filled(sentence, values) {
  return sentence.replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}
