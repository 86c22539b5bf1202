// Marks the part of a value that differs from another.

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
  if (start + end < shorter && !/^[-+]?\d/.test(text)) {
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
 * Values of the same shape, such as two vectors, are compared element by element.
 * @param {string} text
 * @param {string} other
 * @returns {Child[]}
 */
function markDifference(text, other) {
  const [own, theirs] = [text, other].map((value) => value.split(/([\s,(){}[\]]+)/));
  return own.length === theirs.length
      ? own.flatMap((part, index) => part === theirs[index] ? part : markMiddle(part, theirs[index]))
      : markMiddle(text, other);
}
