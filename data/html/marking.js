// Marks what is wrong in a value. Two texts are cut into words, numbers and single other characters,
// which are aligned; then each word or number is compared with the one in its place.

/** Aligning takes time and memory as the product of two lengths. Beyond this, all of it is marked. */
const MOST_ALIGNED_PAIRS = 250_000;

const HEXADECIMAL = /0x[\da-f]*\.?[\da-f]*(?:p[-+]?\d+)?/;
const BARE_HEXADECIMAL = /\b(?=[a-f]*\d)(?=\d*[a-f])[\da-f]+\b(?![-+.])/;
const DECIMAL = /\d+(?:\.\d*)?(?:e[-+]?\d+)?/;
const NUMBER = new RegExp(
    `[-+]?(?:${HEXADECIMAL.source}|${BARE_HEXADECIMAL.source}|${DECIMAL.source}|\\b(?:nan|inf)\\b)`, 'i');
const TOKEN = new RegExp(`(${NUMBER.source})|(\\p{L}+)|[^]`, 'giu');

/** @typedef {{text: string, kind: 'number' | 'word' | 'other'}} Token */
/** @typedef {{text: string, wrong: boolean}} Piece */

/**
 * @param {string} text
 * @returns {Token[]}
 */
function tokensOf(text) {
  return [...text.matchAll(TOKEN)].map(
      ([whole, number, word]) => ({text: whole, kind: number ? 'number' : word ? 'word' : 'other'}));
}

/**
 * @template T
 * @param {T[]} own
 * @param {T[]} theirs
 * @param {(a: T, b: T) => boolean} same
 * @returns {[number, number]} how many items they share at their start, and then at their end
 */
function sharedEnds(own, theirs, same) {
  const shorter = Math.min(own.length, theirs.length);
  let start = 0;
  let end = 0;
  while (start < shorter && same(own[start], theirs[start])) start++;
  while (start + end < shorter && same(own[own.length - 1 - end], theirs[theirs.length - 1 - end])) end++;
  return [start, end];
}

/**
 * @param {Token} a
 * @param {Token} b
 * @returns {number} an equal word outweighs the separators around it, and those any unequal pair
 */
function worthOfPair(a, b) {
  if (a.text === b.text) return a.kind === 'other' ? 2 : 8;
  return a.kind === b.kind && a.kind !== 'other' ? 1 : 0;
}

/**
 * @param {Token[]} own
 * @param {Token[]} theirs
 * @returns {[number, number][]} the positions of the pairs that are worth most together
 */
function bestPairs(own, theirs) {
  if (own.length * theirs.length > MOST_ALIGNED_PAIRS) return [];
  const best = Array.from({length: own.length + 1}, () => new Uint32Array(theirs.length + 1));
  for (let a = own.length - 1; a >= 0; a--) {
    for (let b = theirs.length - 1; b >= 0; b--) {
      best[a][b] = Math.max(best[a + 1][b + 1] + worthOfPair(own[a], theirs[b]), best[a + 1][b], best[a][b + 1]);
    }
  }
  /** @type {[number, number][]} */
  const pairs = [];
  for (let a = 0, b = 0; a < own.length && b < theirs.length;) {
    const worth = worthOfPair(own[a], theirs[b]);
    if (worth > 0 && best[a][b] === best[a + 1][b + 1] + worth) {
      pairs.push([a++, b++]);
    } else if (best[a][b] === best[a + 1][b]) {
      a++;
    } else {
      b++;
    }
  }
  return pairs;
}

/**
 * @param {Token[]} own
 * @param {Token[]} theirs
 * @returns {[number, number][]} the positions of the tokens that stand for each other
 */
function align(own, theirs) {
  // The elements of two vectors pair by position, even if a value turns up in another one.
  const haveOneShape = own.length === theirs.length && own.every(({text, kind}, at) =>
      text === theirs[at].text || (kind === 'number' && theirs[at].kind === 'number'));
  if (haveOneShape) return own.map((_, at) => [at, at]);
  const [start, end] = sharedEnds(own, theirs, (a, b) => a.text === b.text);
  /** @type {(count: number, a: number, b: number) => [number, number][]} */
  const inStep = (count, a, b) => Array.from({length: count}, (_, at) => [a + at, b + at]);
  const middle = bestPairs(own.slice(start, own.length - end), theirs.slice(start, theirs.length - end));
  return [...inStep(start, 0, 0), ...middle.flatMap(([a, b]) => inStep(1, start + a, start + b)),
          ...inStep(end, own.length - end, theirs.length - end)];
}

/**
 * Where one word replaces another, the few letters that they happen to share mean nothing.
 * @param {string} word
 * @param {string} other
 * @returns {Piece[]}
 */
function compareWords(word, other) {
  const [own, theirs] = [[...word], [...other]];
  const [start, end] = sharedEnds(own, theirs, (a, b) => a === b);
  const areAlike = 2 * (start + end) > Math.max(own.length, theirs.length);
  return own.map((text, at) => ({text, wrong: !areAlike || (at >= start && at < own.length - end)}));
}

/**
 * @param {string} digits
 * @param {string} other
 * @param {boolean} areHexadecimal
 * @returns {Piece[]}
 */
function compareDigits(digits, other, areHexadecimal) {
  const linedUp = digits.split('.')[0].length === other.split('.')[0].length;
  // A hexadecimal digit stands for the same bits in both, so each is right or wrong by itself. After
  // the first wrong digit of a decimal number, those that agree do so by chance.
  let wrong = false;
  return [...digits].map((text, at) => {
    wrong = !linedUp || text.toLowerCase() !== other[at]?.toLowerCase() || (wrong && !areHexadecimal);
    return {text, wrong};
  });
}

/**
 * @param {string} number
 * @param {string} other
 * @returns {Piece[]} its sign, digits and exponent are each compared with the other's
 */
function compareNumbers(number, other) {
  const areHexadecimal = [number, other].some((text) => /0x/i.test(text) || BARE_HEXADECIMAL.test(text));
  const shape = areHexadecimal ? /^([-+]?)(0x|)(.*?)(?:(p)(.*))?$/i : /^([-+]?)()(.*?)(?:(e)(.*))?$/i;
  const [own, theirs] = [number, other].map((text) => shape.exec(text)?.slice(1) ?? []);
  const pieces = own.flatMap((text = '', part) => part === 2 && /\d/.test(number) && /\d/.test(other)
      ? compareDigits(text, theirs[part], areHexadecimal) : {text, wrong: text !== theirs[part]});
  // The same number in other letters, as printf's %x and %X give it, is wrong in those letters.
  return number.toLowerCase() === other.toLowerCase()
      ? [...number].map((text, at) => ({text, wrong: text !== other[at]})) : pieces;
}

/**
 * @param {Token[]} tokens
 * @param {Map<number, Token>} counterparts by position
 * @returns {Piece[]} no two neighbours are both right or both wrong
 */
function piecesOf(tokens, counterparts) {
  /** @type {(at: number) => boolean} */
  const isExtraWord = (at) => /\S/.test(tokens[at].text) && !counterparts.has(at);
  /** @type {(at: number) => boolean} */
  const partsWords = (at) => tokens[at].text === ' ' && [at - 1, at + 1].every(
      (beside) => /\S/.test(tokens[beside]?.text ?? '')) && (isExtraWord(at - 1) || isExtraWord(at + 1));
  const pieces = tokens.flatMap(({text, kind}, at) => {
    const other = counterparts.get(at)?.text;
    if (other === undefined || other === text) return {text, wrong: other !== text && !partsWords(at)};
    return kind === 'number' ? compareNumbers(text, other) : compareWords(text, other);
  });
  /** @type {Piece[]} */
  const joined = [];
  for (const {text, wrong} of pieces.filter((piece) => piece.text)) {
    if (joined.at(-1)?.wrong !== wrong) joined.push({text: '', wrong});
    joined[joined.length - 1].text += text;
  }
  return joined;
}

/**
 * @param {string} text
 * @param {string} other
 * @returns {[Piece[], Piece[]]}
 */
function difference(text, other) {
  // A blank inside a word cuts it in two, which must not make the word itself look wrong.
  const onlyBlanksDiffer = text.replace(/\s/g, '') === other.replace(/\s/g, '');
  /** @type {(whole: string) => Token[]} */
  const cut = (whole) => onlyBlanksDiffer ? [...whole].flatMap(tokensOf) : tokensOf(whole);
  const [own, theirs] = [cut(text), cut(other)];
  const pairs = align(own, theirs);
  return [piecesOf(own, new Map(pairs.map(([a, b]) => [a, theirs[b]]))),
          piecesOf(theirs, new Map(pairs.map(([a, b]) => [b, own[a]])))];
}

/**
 * @param {string} text
 * @returns {string} with its line ends and tabs as C writes them
 */
function spelledOut(text) {
  return text.replaceAll('\n', '\\n').replaceAll('\t', '\\t');
}

/**
 * @param {Piece[]} pieces
 * @returns {Child[]}
 */
function drawPieces(pieces) {
  return pieces.flatMap(({text, wrong}, at) => {
    const parts = (wrong ? text.replaceAll(' ', '␣') : text).split(/([\n\t])/).filter(Boolean);
    const nodes = parts.map((part, index) => {
      const endsLine = part === '\n' && (index + 1 < parts.length || at + 1 < pieces.length);
      return /[\n\t]/.test(part) ? element(endsLine ? 'span.blank.ends-line' : 'span.blank', spelledOut(part)) : part;
    });
    return wrong ? element('mark', nodes) : nodes;
  });
}
