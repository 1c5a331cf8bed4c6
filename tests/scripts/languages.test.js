import assert from "node:assert/strict";
import { formatNumber } from "../../theme/js/figure/number_format.js";
import { readingOfTime } from "../../theme/js/figure/times.js";
import { makeSearch } from "../../theme/js/search/ranking.js";
import { language, trPlural, withSignsIsolated } from "../../theme/js/shared/language.js";
import { withDecimalPoints } from "../../theme/js/shared/typed_number.js";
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
  speak({ typedDecimal: ",", numbers: { group: "." } });
  const typed = ["0,5", "-1.234,5", "0.5", "۰٫۵", "5.000", "5 000", "५०००", "25%", "2,3,4"];
  const read = ["0.5", "-1234.5", "0.5", "0.5", "5000", "5000", "5000", "25%", "2,3,4"];
  assert.deepEqual(typed.map(withDecimalPoints), read);
  speak({});
  assert.equal(withDecimalPoints("5,000"), "5,000");
});

Deno.test("a sign keeps to its number among right-to-left words", () => {
  assert.equal(withSignsIsolated("חום: -2.5"), "חום: \u2066-2.5\u2069");
  for (const text of ["heat: -2.5", "−۲٫۵"]) assert.equal(withSignsIsolated(text), text);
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
    ["לצה״ל", 'צה"ל'],
  ];
  const search = await makeSearch([["a.html", "E", "P", pairs.map(([word]) => [word, "", word])]]);
  for (const [word, typed] of pairs) {
    const { results, isGuess } = search(typed, 5);
    assert.deepEqual([results.map((each) => each.id), isGuess], [[word], false], typed);
    assert.ok(word.endsWith(results[0].excerpt[1]), typed);
  }
});
