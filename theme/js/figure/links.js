/** Controls with the same `link` share one value throughout a chapter. */

import { checked } from "./control_values.js";

/**
 * @typedef {object} Member
 * @property {{controls: import("./controls.js").Controls, addressName: string}} figure
 * @property {string} name of its control
 */

/**
 * Every control of these figures, grouped with those that are linked to it.
 * @param {(Member["figure"] & {chapter: unknown})[]} figures
 * @returns {Member[][]}
 */
export function linkedGroups(figures) {
  /** @type {Map<string, Member[]>} */
  const groups = new Map();
  for (const figure of figures) {
    const chapter = figures.findIndex((each) => each.chapter === figure.chapter);
    for (const { name, link } of figure.controls.specs.values()) {
      const key = link ? `${chapter} ${link}` : `${figure.addressName}.${name}`;
      groups.set(key, [...groups.get(key) ?? [], { figure, name }]);
    }
  }
  return [...groups.values()];
}

/** @param {Member[][]} groups */
export function connectLinks(groups) {
  for (const members of groups.filter((group) => group.length > 1)) {
    let shared = members[0].figure.controls.values[members[0].name];
    for (const member of members) {
      const { figure: { controls }, name } = member;
      controls.addEventListener("change", () => {
        const control = linkedControl(member);
        // An edit may give it other values. If it stands as near as it can, it moves no other.
        const nearest = control && checked(control, shared);
        if (typeof nearest !== "string" || controls.values[name] === nearest) return;
        shared = controls.values[name];
        // One call for each figure, so that none is left half set when the next hears of it.
        for (const { figure } of members) {
          const own = members.filter((each) => each.figure === figure && linkedControl(each));
          figure.controls.set(Object.fromEntries(own.map((each) => [each.name, shared])));
        }
      });
    }
  }
}

/**
 * None if a reader's edit has taken its link away.
 * @param {Member} member
 */
function linkedControl({ figure, name }) {
  const control = figure.controls.specs.get(name);
  return control?.link ? control : undefined;
}
