import assert from "node:assert/strict";
import { WorkerPlaces } from "../../theme/js/cells/worker_places.js";

Deno.test("figures take turns with the workers, and a simulation is the last to lose its own", async () => {
  const places = new WorkerPlaces(2);
  const holders = [true, false, false, true].map((holdsRun) => ({
    holdsRun,
    isIdle: holdsRun,
    hasWorker: false,
    start() {
      this.hasWorker = places.take(this);
    },
    end() {
      this.hasWorker = false;
      places.leave(this);
    },
  }));
  const [simulation, busy, waiting, another] = holders;
  const working = () => holders.map(({ hasWorker }) => +hasWorker).join("");
  [simulation, busy, waiting].forEach((each) => each.start());
  assert.equal(working(), "1100");
  busy.isIdle = true;
  places.offer();
  await new Promise((resolve) => setTimeout(resolve));
  await new Promise((resolve) => setTimeout(resolve));
  assert.equal(working(), "1010");
  waiting.end();
  [another, simulation, busy].forEach((each) => each.start());
  assert.equal(working(), "1100");
});
