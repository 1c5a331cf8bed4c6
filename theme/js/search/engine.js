/** Ranking as a script of its own, which is loaded on first use. */

import { makeSearch } from "./ranking.js";

Object.assign(document.currentScript ?? {}, { makeSearch });
