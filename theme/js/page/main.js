/** The page is complete without this script. It adds motion. */

import { connectAddress } from "./address.js";
import { startColourSchemeButton } from "./colour_scheme.js";
import { startContentsMenu } from "./contents.js";
import { startCopyButtons } from "./copy.js";
import { all } from "./dom.js";
import { Figure } from "./figure.js";
import { connectDrags, connectSetButtons } from "./inline_controls.js";
import { connectLoops } from "./loops.js";
import { keepOffline } from "./offline.js";
import { Player } from "./player.js";
import { connectPointer } from "./pointer.js";
import { startPreviews } from "./previews.js";
import { Python } from "./python.js";
import { startSearch } from "./search.js";
import { settings } from "./site.js";
import { connectSteps } from "./steps.js";
import { startTooltips } from "./tooltips.js";

// Painting loops would take the processor that Python needs for its start.
const LONGEST_WAIT_FOR_LOOPS = 3000;

/** @param {import("./site.js").PythonSettings} pythonSettings */
function startFigures(pythonSettings) {
  const python = new Python(pythonSettings);
  const figures = all(document, "figure[data-figure]").map((each) => new Figure(each, python));
  const pythonSettled = new Promise((resolve) => {
    python.addEventListener("change", () => python.state !== "loading" && resolve(null));
    setTimeout(resolve, LONGEST_WAIT_FOR_LOOPS);
  });
  for (const figure of figures) {
    figure.loadFrameFile();
    connectSteps(figure);
    connectDrags(figure);
    connectSetButtons(figure);
    connectPointer(figure);
    connectLoops(figure, pythonSettled);
    if (figure.settings.keepsState) new Player(figure);
  }
  connectAddress(figures);
  startTooltips();

  // Later, so that the files come from the browser's cache and are not downloaded twice at once.
  python.addEventListener("change", () => python.state === "live" && keepOffline());
  python.start();
}

if (settings.python) startFigures(settings.python);
else addEventListener("load", keepOffline);
startContentsMenu();
startColourSchemeButton();
startSearch();
startPreviews();
startCopyButtons();
