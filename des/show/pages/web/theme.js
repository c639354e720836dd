// Light or dark: the system's choice, until the reader makes another. Paper is always light.
"use strict";

const THEME_KEY = "tickfight-theme";
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

/** Use the browser's storage, unless it is switched off, as it is in a sandboxed frame. */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

let chosenTheme = withStorage((storage) => storage.getItem(THEME_KEY)); // null: the system's
const isDark = () => (chosenTheme ? chosenTheme === "dark" : systemIsDark.matches);

function showTheme(dark) {
  document.documentElement.dataset.theme = dark ? "dark" : "light";
  dispatchEvent(new Event("themechange"));
}

/** Switching back to the system's theme forgets the choice, so the page follows the system again. */
function switchTheme() {
  const dark = !isDark();
  chosenTheme = dark === systemIsDark.matches ? null : dark ? "dark" : "light";
  withStorage((storage) =>
    chosenTheme ? storage.setItem(THEME_KEY, chosenTheme) : storage.removeItem(THEME_KEY),
  );
  showTheme(dark);
}

showTheme(isDark());
systemIsDark.addEventListener("change", () => matchMedia("print").matches || showTheme(isDark()));
document.getElementById("theme").addEventListener("click", switchTheme);
addEventListener("keydown", ({ key, target, ctrlKey, metaKey, altKey }) => {
  const isTyping = target.matches("select, textarea, input:not([type=range])");
  const isTaken = document.querySelector("[data-key=t]"); // a page may have its own use for it
  if (/^t$/i.test(key) && !(isTyping || isTaken || ctrlKey || metaKey || altKey)) switchTheme();
});
addEventListener("beforeprint", () => showTheme(false));
addEventListener("afterprint", () => showTheme(isDark()));
