// Marks what is wrong in a value: the words that the other value lacks, or the digits that differ.

/** Longer values are compared from both ends, since aligning words takes quadratic time. */
const MOST_ALIGNED_WORDS = 200;
const SEPARATORS = /([\s,|(){}[\]]+)/;
const DECIMAL = /^-?\d+(\.\d*)?$/;
const NUMBER = /^[-+*]?(\d|nan\b|inf\b)/i;

/**
 * @param {string} text
 * @param {string} other
 * @returns {Child[]} `text`, with what lies between the common start and the common end marked
 */
function markMiddle(text, other) {
  const own = [...text];
  const theirs = [...other];
  const shorter = Math.min(own.length, theirs.length);
  let start = 0;
  let end = 0;
  while (start < shorter && own[start] === theirs[start]) start++;
  while (start + end < shorter && own.at(-1 - end) === theirs.at(-1 - end)) end++;
  // Where one name replaces another, the letters that they happen to share mean nothing.
  if (start + end < shorter && !NUMBER.test(text)) {
    /** @type {(at: number) => boolean} */
    const splitsWord = (at) => /^\p{L}{2}$/u.test(own[at - 1] + own[at]);
    while (start > 0 && splitsWord(start)) start--;
    while (end > 0 && splitsWord(own.length - end)) end--;
  }
  const middle = own.slice(start, own.length - end).join('');
  return [own.slice(0, start).join(''), middle && element('mark', middle),
          own.slice(own.length - end).join('')];
}

/**
 * After the first wrong digit of a decimal number, digits that agree do so by chance.
 * @param {string} number
 * @param {string} other
 * @returns {Child[]}
 */
function markDecimal(number, other) {
  if (number.replace('-', '') === other.replace('-', '')) return markMiddle(number, other);
  let start = 0;
  if (number.split('.')[0].length === other.split('.')[0].length) {
    while (number[start] === other[start]) start++;
  }
  return [number.slice(0, start), start < number.length && element('mark', number.slice(start))];
}

/**
 * @param {string} word
 * @param {string} other the word in its place
 * @returns {Child[]}
 */
function markWord(word, other) {
  if (word === other) return [word];
  if (DECIMAL.test(word) && DECIMAL.test(other)) return markDecimal(word, other);
  const bothHex = [word, other].every((text) => /^-?0x[\da-f.p+-]+$/i.test(text));
  if (!bothHex || word.length !== other.length) return markMiddle(word, other);
  // A hexadecimal digit stands for the same bits in both, so each is right or wrong by itself.
  /** @type {(at: number) => boolean} */
  const differs = (at) => word[at].toLowerCase() !== other[at].toLowerCase();
  /** @type {Child[]} */
  const runs = [];
  for (let start = 0, end = 1; end <= word.length; end++) {
    if (end < word.length && differs(end) === differs(start)) continue;
    runs.push(differs(start) ? element('mark', word.slice(start, end)) : word.slice(start, end));
    start = end;
  }
  return runs;
}

/**
 * @param {string[]} own
 * @param {string[]} theirs
 * @returns {[number, number][]} where the words of a longest common subsequence stand in each
 */
function commonWords(own, theirs) {
  const longest = Array.from({length: own.length + 1}, () => new Uint16Array(theirs.length + 1));
  for (let a = own.length - 1; a >= 0; a--) {
    for (let b = theirs.length - 1; b >= 0; b--) {
      longest[a][b] = own[a] === theirs[b] ? longest[a + 1][b + 1] + 1
                                           : Math.max(longest[a + 1][b], longest[a][b + 1]);
    }
  }
  /** @type {[number, number][]} */
  const common = [];
  for (let a = 0, b = 0; a < own.length && b < theirs.length;) {
    if (own[a] === theirs[b]) {
      common.push([a++, b++]);
    } else if (longest[a + 1][b] >= longest[a][b + 1]) {
      a++;
    } else {
      b++;
    }
  }
  return common;
}

/**
 * @param {string[]} own
 * @param {string[]} theirs
 * @returns {string[]} for each own word, the one in its place; empty where there is none
 */
function counterparts(own, theirs) {
  // The lanes of two vectors pair by position, even if a value turns up in another lane.
  const areLanes = own.length === theirs.length &&
      own.every((word, at) => word === theirs[at] || NUMBER.test(word));
  if (areLanes) return theirs;
  /** @type {string[]} */
  const paired = [];
  let from = 0;
  for (const [a, b] of [...commonWords(own, theirs), [own.length, theirs.length]]) {
    const gap = a - paired.length;
    paired.push(...(gap === b - from ? theirs.slice(from, b) : Array(gap).fill('')), theirs[b]);
    from = b + 1;
  }
  return paired;
}

/**
 * @param {string} text
 * @param {string} other
 * @returns {Child[]}
 */
function markDifference(text, other) {
  const parts = text.split(SEPARATORS).filter(Boolean);
  const [own, theirs] = [parts, other.split(SEPARATORS)]
      .map((all) => all.filter((part) => part && !SEPARATORS.test(part)));
  if (Math.max(own.length, theirs.length) > MOST_ALIGNED_WORDS) return markMiddle(text, other);
  const paired = counterparts(own, theirs);
  let next = 0;
  return parts.flatMap((part) => SEPARATORS.test(part) ? part : markWord(part, paired[next++]));
}
