const NAMES = [
  "Blondie",
  "Tuco",
  "Angel Eyes",
  "Calamity",
  "Doc",
  "Belle",
  "Sundance",
  "Pearl",
  "Wyatt",
  "Etta",
];

/** Names for `count` bots that nobody at the table has. @param {number} count @param {string[]} taken */
export function botNames(count, taken) {
  const numbered = Array.from({ length: count + taken.length }, (_, index) => `Bot ${index + 1}`);
  return [...NAMES, ...numbered].filter((name) => !taken.includes(name)).slice(0, count);
}
