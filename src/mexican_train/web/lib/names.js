/** Names for tight places. */

/**
 * The name, or if another begins the same way, the part that tells them apart: "Rosa" for "Abuela Rosa".
 * @param {string[]} names @param {number} seat @param {number} room How many letters can be seen.
 */
export function distinctName(names, seat, room) {
  const own = [...names[seat]];
  const shared = Math.max(
    0,
    ...names.map((other, index) => {
      const differsAt = own.findIndex((letter, place) => letter !== [...other][place]);
      return index === seat || differsAt < 0 ? 0 : differsAt;
    }),
  );
  if (own.length <= room || shared < room - 2) return names[seat];
  const wordStart = own.lastIndexOf(" ", shared) + 1;
  return wordStart > 0 && shared - wordStart < room - 2
    ? own.slice(wordStart).join("")
    : `${own[0]}…${own.slice(shared).join("")}`;
}

/** As `distinctName`, and cut to fit. @param {string[]} names @param {number} seat @param {number} room */
export function shortName(names, seat, room) {
  const letters = [...distinctName(names, seat, room)];
  return letters.length > room
    ? `${letters
        .slice(0, room - 2)
        .join("")
        .trim()}…`
    : letters.join("");
}
