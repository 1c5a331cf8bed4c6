import assert from "node:assert/strict";
import { formatNumber } from "../../theme/js/figure/number_format.js";
import { readingOfTime } from "../../theme/js/figure/times.js";
import { makeSearch } from "../../theme/js/search/ranking.js";
import { language, trPlural, withDecimalPoints } from "../../theme/js/shared/language.js";
import cases from "./languages.json" with { type: "json" };

function speak(spec) {
  for (const key of Object.keys(language)) delete language[key];
  Object.assign(language, spec);
}

Deno.test("numbers, dates and plurals are written as Python writes them", () => {
  for (const { language, numbers, times, counts } of cases) {
    speak(language);
    for (const [number, spec, text] of numbers) assert.equal(formatNumber(number, spec), text);
    for (const [time, form, text] of times) assert.equal(readingOfTime(time, form, false), text);
    for (const [count, text] of counts) assert.equal(trPlural("{count} result", "", count), text);
  }
  speak({});
});

Deno.test("a typed comma is a decimal mark only where the language has one", () => {
  speak({ typedDecimal: "," });
  const typed = ["0,5", "-1.234,5", "0.5", "۰٫۵"];
  assert.deepEqual(typed.map(withDecimalPoints), ["0.5", "-1234.5", "0.5", "0.5"]);
  speak({});
  assert.equal(withDecimalPoints("5,000"), "5,000");
});

Deno.test("search ignores accents, vowel marks and twin letters", async () => {
  const pairs = [
    ["Größe", "grosse"],
    ["Łódź", "lodz"],
    ["cœur", "coeur"],
    ["ёлка", "елка"],
    ["مُعَلِّـم", "معلم"],
    ["والمَيْل", "ميل"],
    ["أحمد", "احمد"],
    ["کمی", "كمي"],
    ["می\u200cرود", "میرود"],
    ["۱۲۵", "125"],
    ["הַשָּׁלוֹם", "שלום"],
  ];
  const search = await makeSearch([["a.html", "E", "P", pairs.map(([word]) => [word, "", word])]]);
  for (const [word, typed] of pairs) {
    const { results, isGuess } = search(typed, 5);
    assert.deepEqual([results.map((each) => each.id), isGuess], [[word], false], typed);
    assert.ok(word.endsWith(results[0].excerpt[1]), typed);
  }
});
