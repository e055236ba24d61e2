// Keeps the editor steady under a finger, and above a phone's keyboard.

const KEYBOARD_PX = 120; // less than any keyboard, and more than any bar of the browser

/** Gives a function that waits while a pointer is down: a redraw then would swallow its click. */
export function untilReleased(element, signal) {
  let pressed = null;
  let release = () => {};
  const press = ({ target }) => {
    if (target.closest("select, .code")) return; // a menu that opens keeps the release to itself
    pressed ??= new Promise((resolve) => {
      release = resolve;
    });
  };
  const end = () => {
    pressed = null;
    setTimeout(release);
  };
  element.addEventListener("pointerdown", press);
  for (const kind of ["pointerup", "pointercancel", "contextmenu", "blur"]) {
    addEventListener(kind, end, { signal });
  }
  return () => pressed;
}

/** A keyboard covers the page without resizing it, and would hide the errors. */
export function followKeyboard(element, signal) {
  const fit = () => {
    const { height, offsetTop, scale } = visualViewport;
    element.classList.toggle("over-keyboard", scale < 1.05 && innerHeight - height > KEYBOARD_PX);
    element.style.setProperty("--seen-top", `${offsetTop}px`);
    element.style.setProperty("--seen-height", `${height}px`);
  };
  visualViewport.addEventListener("resize", fit, { signal });
  visualViewport.addEventListener("scroll", fit, { signal });
}
