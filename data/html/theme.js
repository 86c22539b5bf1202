// The page follows the system's colours until the button is pressed; then it keeps that choice.

const THEME_KEY = 'ctsdiff-theme';

/**
 * @template T
 * @param {(storage: Storage) => T} use
 * @returns {T | null} null where the browser denies storage, as it does to a sandboxed page
 */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

/** @returns {void} */
function offerThemes() {
  const button = byId('theme');
  const {style} = document.documentElement;
  const system = matchMedia('(prefers-color-scheme: dark)');
  const isDark = () => style.colorScheme ? style.colorScheme === 'dark' : system.matches;
  const relabel = () => { button.textContent = isDark() ? 'Light' : 'Dark'; };
  const stored = withStorage((storage) => storage.getItem(THEME_KEY));
  if (stored === 'light' || stored === 'dark') style.colorScheme = stored;
  button.addEventListener('click', () => {
    style.colorScheme = isDark() ? 'light' : 'dark';
    withStorage((storage) => storage.setItem(THEME_KEY, style.colorScheme));
    relabel();
  });
  system.addEventListener('change', relabel);
  relabel();
  button.hidden = false;
}
