/** How busy the reader's machine is. A page is told nothing of that, so it measures. */

const SAMPLE_MILLISECONDS = 40;
// A longer gap between two readings of the clock is time that went to another program.
const LONGEST_OWN_GAP = 1.5;
// So that even on the busiest machine an endless loop is stopped at last.
const LEAST_SHARE = 0.1;

/**
 * The share of the time in which a thread that wants to run does.
 * @param {() => number} [clock] in milliseconds
 */
export function shareOfProcessor(clock = () => performance.now()) {
  const start = clock();
  let [own, last] = [0, start];
  while (last - start < SAMPLE_MILLISECONDS) {
    const now = clock();
    if (now - last <= LONGEST_OWN_GAP) own += now - last;
    last = now;
  }
  // A clock that a browser has made coarse shows nothing but gaps.
  return own ? Math.max(own / (last - start), LEAST_SHARE) : 1;
}
