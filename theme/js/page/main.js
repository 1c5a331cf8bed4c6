/** The page is complete without this script. It adds motion. */

import { connectAddress } from "../figure/address.js";
import { startColourSchemeButton } from "../chrome/colour_scheme.js";
import { startContentsMenu } from "../chrome/contents.js";
import { startCopyButtons } from "../chrome/copy_buttons.js";
import { all } from "../shared/dom.js";
import { Figure } from "../figure/figure.js";
import { connectDrags, connectSetButtons } from "../figure/inline_controls.js";
import { connectLoops } from "../figure/loops.js";
import { keepOffline } from "../offline/status.js";
import { Player } from "../figure/player.js";
import { connectPointer } from "../figure/pointer.js";
import { startLinkPreviews } from "../chrome/link_previews.js";
import { Python } from "../python/client.js";
import { startSearch } from "../search/dialog.js";
import { settings } from "../shared/site.js";
import { connectSteps } from "../figure/steps.js";
import { startTooltips } from "../figure/tooltips.js";

// Painting loops would take the processor that Python needs for its start.
const LONGEST_WAIT_FOR_LOOPS = 3000;

/** @param {import("../shared/site.js").PythonSettings} pythonSettings */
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
startLinkPreviews();
startCopyButtons();
