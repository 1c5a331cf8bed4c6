/** How controls are written in an address's query: `?FIGURE.CONTROL=VALUE`. */

/** @typedef {import("./links.js").Member} Member */

/** @param {Member} member */
const keyOf = ({ figure, name }) => `${figure.addressName}.${name}`;
/** @param {Member[]} group */
const isShared = ([{ figure, name }]) => figure.controls.specs.get(name)?.shared !== false;

/**
 * The query with these controls as they stand. Linked controls take one key, their first one's.
 * @param {string} search
 * @param {Member[][]} groups
 */
export function writeQuery(search, groups) {
  const query = new URLSearchParams(search);
  for (const [first, ...others] of groups.filter(isShared)) {
    const { values, opening } = first.figure.controls;
    others.forEach((member) => query.delete(keyOf(member)));
    if (values[first.name] === opening[first.name]) query.delete(keyOf(first));
    else query.set(keyOf(first), values[first.name]);
  }
  return query.toString().replaceAll("%2C", ",").replaceAll("%3A", ":");
}

/**
 * The texts that a query gives a figure. A control that it does not name is as the page opens.
 * @param {string} search
 * @param {Member[][]} groups
 * @param {Member["figure"]} figure
 */
export function readQuery(search, groups, figure) {
  const query = new URLSearchParams(search);
  return Object.fromEntries(
    groups.filter(isShared).flatMap((group) => {
      const text = group.map((member) => query.get(keyOf(member))).find((each) => each !== null);
      return group.filter((member) => member.figure === figure)
        .map(({ name }) => [name, text ?? figure.controls.opening[name]]);
    }),
  );
}
