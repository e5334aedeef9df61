/** What someone typed or pasted into the code box: six digits, any of our links, or a sentence around either. */

const LINK = /\/(t|pad|season|night)\/(\d{6})(?!\d)(\/(?:tv|review|table))?\/?(?:\?[^\s#]*)?(#[\w=&-]+)?/i;
const RULES_LINK = /\/rules\?\S*[^\s.,;!?)"”»]/;
const OWNER_LINK = /#owner=[\w-]+/;
/** Their digits are no code: 192.168.100.123:8000, 19:30, 25/12/2026. */
const OTHER_NUMBERS =
  /\bhttps?:\/\/\S+|\d{1,3}(?:\.\d{1,3}){3}(?::\d+)?|\b\d{1,2}:\d\d\b|[a-z]:\d{4,5}\b|\d+\/\d+(?:\/\d+)?/gi;
const BETWEEN = "[\\s.,_·\\p{Pd}]{0,3}";
/** The likeliest way of writing a code first. */
const CODES = [`\\d{3}${BETWEEN}\\d{3}`, `\\d(?:${BETWEEN}\\d){5}`].map(
  (digits) => new RegExp(`(?:^|\\D)${digits}(?!\\d)`, "gu"),
);

/**
 * The path that a link in the text leads to, or else every code in it.
 * @param {string} typed
 * @returns {{path: string} | {codes: string[]}}
 */
export function readCode(typed) {
  const text = plainDigits(typed.normalize("NFKC").replace(/\p{Cf}/gu, ""));
  const link = text.match(LINK);
  if (link) return { path: `/${link[1]}/${link[2]}${link[3] ?? ""}`.toLowerCase() + (link[4] ?? "") };
  const owner = text.match(OWNER_LINK);
  if (owner) return { path: `/${owner[0]}` };
  const rules = text.match(RULES_LINK);
  if (rules) return { path: rules[0] };
  const words = text.replace(OTHER_NUMBERS, " / ");
  const found = CODES.map((code) => words.match(code)).find(Boolean) ?? [];
  return { codes: [...new Set(found.map((digits) => digits.replace(/\D/g, "")))] };
}

/** Unicode keeps each script's digits in a run from zero to nine. @param {string} text */
function plainDigits(text) {
  return text.replace(/\p{Nd}/gu, (digit) => {
    const point = digit.codePointAt(0) ?? 0;
    let zero = point;
    while (/\p{Nd}/u.test(String.fromCodePoint(zero - 1))) zero--;
    return String((point - zero) % 10);
  });
}
