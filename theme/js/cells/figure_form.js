/** The form of an edited figure, as templates/form.html and controls.html make the author's. */

import { gripsOf } from "../figure/control_values.js";
import { all } from "../shared/dom.js";
import { filled } from "../shared/language.js";
import { WORDS } from "./words.js";

/**
 * @typedef {import("../shared/protocol.js").ControlSpec} ControlSpec
 * @typedef {import("../shared/protocol.js").FigureInterface} FigureInterface
 * @typedef {Node | string | false | undefined} Child
 */

const LONGEST_ROW = 40;

/**
 * A control that the edit leaves alone keeps its widget, and a label its maths as the build set it.
 * @param {import("../figure/figure.js").Figure} figure
 * @param {FigureInterface} spec
 * @param {import("../shared/protocol.js").Texts} labels the HTML of those that hold maths
 * @param {Element | null} old the author's form
 * @param {ControlSpec[]} oldControls
 */
export function formFor({ name, element, chapter }, spec, labels, old, oldControls) {
  const shown = (/** @type {string} */ label) =>
    Object.hasOwn(labels, label)
      ? Object.assign(tag("span", {}), { innerHTML: labels[label] })
      : label;
  const copy = (/** @type {string} */ selector) => old?.querySelector(selector)?.cloneNode(true);

  /** @param {ControlSpec} control */
  function widget(control) {
    const before = oldControls.find((each) => each.name === control.name);
    const own = `[data-control="${CSS.escape(control.name)}"]`;
    const tiles = spec.tiles[control.name];
    if (!tiles && JSON.stringify(before) === JSON.stringify(control)) return copy(own);
    const id = `${chapter.dataset.chapter ?? ""}o-${name}-control-${control.name}`;
    const isSameLabel = control.label?.includes("$") && control.label === before?.label;
    const label = isSameLabel && control.kind !== "point" &&
      old?.querySelector(`${own} > :is(label, span)`)?.cloneNode(true);
    const words = label ? [...label.childNodes] : [shown(labelOf(control))];
    const made = widgetFor(control, id, words, (control.labels ?? []).map(shown), tiles);
    made.dataset.control = control.name;
    return made;
  }

  /** @param {FigureInterface["actions"][0]} action */
  function action({ kind, name, label, accept }) {
    if (kind === "upload") {
      const input = tag("input", { type: "file", class: "unseen", "data-upload": name, accept });
      return tag("label", { class: "button" }, input, shown(label));
    }
    const kept = label.includes("$") && copy(`[data-method="${CSS.escape(name)}"]`);
    return kept || button({ "data-action": "button", "data-method": name }, shown(label));
  }

  /** @param {[string, string]} readout */
  function readout([label, value]) {
    const [path, ...format] = value.split(":");
    const slot = { "data-val": `${name}.${path}`, "data-spec": format.join(":") };
    const kept = label.includes("$") &&
      copy(`dt:has(+ [data-val="${CSS.escape(slot["data-val"])}"])`);
    return tag(
      "div",
      { class: "readout" },
      kept || tag("dt", {}, shown(label)),
      tag("dd", slot, "–"),
    );
  }

  const controls = spec.controls.filter((each) => each.widget !== false);
  const actions = spec.actions.filter(({ kind }) => kind !== "pointer");
  const widgetsIn = (group = "") => controls.filter((c) => (c.group ?? "") === group).map(widget);
  const actionsIn = (group = "") => actions.filter((each) => each.group === group).map(action);
  const readouts = Object.entries(spec.readouts).map(readout);
  const main = [
    unlessEmpty(
      "fieldset",
      "toolbar",
      spec.has_step && button({ class: "button primary play", "data-action": "play" }, WORDS.play),
      spec.has_step && button({ "data-action": "step" }, WORDS.step),
      spec.keeps_state && !spec.actions.some(({ name }) => name === "reset") &&
        button({ "data-action": "reset" }, WORDS.reset),
      ...actionsIn(),
      unlessEmpty("dl", "readouts", ...readouts),
    ),
    unlessEmpty("fieldset", "widgets", ...widgetsIn()),
  ];
  const names = [...new Set([...controls, ...actions].map(({ group = "" }) => group))].filter(
    Boolean,
  );
  const groups = names.map((group) =>
    tag(
      "fieldset",
      { class: "widgets" },
      tag("legend", {}, group),
      ...widgetsIn(group),
      unlessEmpty("div", "toolbar", ...actionsIn(group)),
    )
  );
  const folded = groups.map((group, at) =>
    tag(
      "details",
      { name: `o-${name}-groups` },
      tag("summary", { class: "button" }, names[at]),
      group,
    )
  );
  const parts = element.matches(".workbench")
    ? [
      unlessEmpty("div", "bench-top", ...main),
      unlessEmpty("div", "control-groups bench-side", ...folded.slice(0, 2)),
      unlessEmpty("div", "control-groups bench-foot", ...folded.slice(2)),
    ]
    : [...main, unlessEmpty("div", "control-groups", ...groups)];
  const form = tag("form", { class: "controls", autocomplete: "off", novalidate: "" }, ...parts);
  for (const each of all(form, "[disabled], [data-unused]")) {
    for (const attribute of ["disabled", "data-unused"]) each.removeAttribute(attribute);
  }
  return form;
}

/** @param {ControlSpec} control */
function labelOf({ name, label }) {
  const words = name.replaceAll("_", " ");
  return label ?? (words.length > 2 ? words[0].toUpperCase() + words.slice(1) : words);
}

/**
 * Its values are left for figure/widgets.js to show.
 * @param {ControlSpec} control
 * @param {string} id
 * @param {Child[]} words of its label
 * @param {(Node | string)[]} choices the label of each option
 * @param {string[] | undefined} tiles
 */
function widgetFor(control, id, words, choices, tiles) {
  const { name, kind, options = [] } = control;
  const labels = choices.map((each) => typeof each === "string" ? each : each.textContent ?? "");
  const label = tag("label", { for: id }, ...words);
  const spoken = label.textContent.normalize("NFKC");
  const named = { id, name, "aria-label": spoken };
  if (control.grips) return sliderFor(control, id, label, spoken);
  if (kind === "toggle") {
    const input = tag("input", { ...named, type: "checkbox", value: "true" });
    return tag(
      "label",
      { class: "control control-toggle" },
      input,
      tag("span", {}, ...label.childNodes),
    );
  }
  if (kind === "custom") {
    const input = tag("input", {
      ...named,
      type: "text",
      spellcheck: "false",
      autocapitalize: "off",
    });
    return tag("div", { class: "control" }, label, input);
  }
  const radios = options.map((value, at) =>
    tag("input", { type: "radio", name, value, "aria-label": labels[at] })
  );
  const group = { role: "radiogroup", "aria-label": spoken };
  if (tiles) {
    const made = radios.map((radio, at) => {
      const picture = Object.assign(tag("div", { "aria-hidden": "true" }), {
        innerHTML: tiles[at],
      });
      return tag(
        "div",
        { class: "tile" },
        picture,
        tag("span", { "aria-hidden": "true" }, choices[at]),
        radio,
      );
    });
    return tag("div", { ...group, class: "control control-tiles" }, ...made);
  }
  const letters = labels.join("   ").length + 3;
  if (letters > LONGEST_ROW) {
    const made = options.map((value, at) => tag("option", { value }, labels[at]));
    return tag("div", { class: "control" }, label, tag("select", named, ...made));
  }
  const row = radios.map((radio, at) => tag("label", {}, radio, tag("span", {}, choices[at])));
  return tag(
    "div",
    { ...group, class: "control control-row", style: `--letters: ${letters}` },
    tag("span", { class: "control-label", "aria-hidden": "true" }, ...label.childNodes),
    tag("div", { class: "options" }, ...row),
  );
}

/**
 * @param {ControlSpec} control
 * @param {string} id
 * @param {HTMLElement} label
 * @param {string} spoken
 */
function sliderFor(control, id, label, spoken) {
  const { name, kind } = control;
  const grips = gripsOf(control);
  const [{ min, max, step = "", places, rounded, time }] = grips;
  const isNative = kind === "slider" && places !== undefined && !rounded;
  const reading = () => tag("span", { class: "control-reading", "aria-hidden": "true" });
  const range = (/** @type {number} */ grip, /** @type {string} */ words, own = id) =>
    tag("input", {
      type: "range",
      id: own,
      "aria-label": words,
      ...isNative ? { name, min, max, step } : { min: "0", max: String(grips[grip].last) },
    });
  const value = !isNative && tag("input", { type: "hidden", name });
  if (kind === "point") {
    const axes = ["x", "y"].map((axis, grip) => {
      const [words, own] = [`${spoken} ${axis}`, `${id}-${axis}`];
      const parts = [tag("label", { for: own }, words), reading(), range(grip, words, own)];
      return tag("div", { class: "control control-slider" }, ...parts);
    });
    return tag("div", { class: "control control-point" }, ...axes, value);
  }
  const say = (/** @type {string} */ sentence) => filled(sentence, { control: spoken });
  const looks = [kind === "range" && "control-range", time && "control-time"].filter(Boolean);
  return tag(
    "div",
    { class: ["control control-slider", ...looks].join(" ") },
    label,
    reading(),
    control.play !== undefined &&
      button({ class: "button sweep", "aria-label": say(WORDS.playControl), "data-label": spoken }),
    range(0, kind === "range" ? say(WORDS.rangeStart) : spoken),
    kind === "range" && range(1, say(WORDS.rangeEnd), `${id}-to`),
    value,
  );
}

/**
 * @param {Record<string, string>} attributes
 * @param {Child} [label]
 */
function button(attributes, label) {
  return tag("button", { type: "button", class: "button", ...attributes }, label);
}

/**
 * @param {string} name
 * @param {string} look
 * @param {Child[]} children
 */
function unlessEmpty(name, look, ...children) {
  return children.some(Boolean) && tag(name, { class: look }, ...children);
}

/**
 * @param {string} name
 * @param {Record<string, string>} attributes
 * @param {Child[]} children
 */
function tag(name, attributes, ...children) {
  const made = document.createElement(name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, value);
  made.append(.../** @type {(Node | string)[]} */ (children.filter(Boolean)));
  return made;
}
