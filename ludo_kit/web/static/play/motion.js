// Time on the table. Everything that moves goes through here, so that one setting paces it all.

import { recall } from "../storage.js";

export const SPEEDS = { slow: 1.6, normal: 1, fast: 0.45, instant: 0 };
export const ROLL_OFF_MS = 2800; // for which the dice that decided who begins are shown
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export const pace = () => SPEEDS[recall("speed")] ?? SPEEDS.normal;

export const isMotionReduced = () => reducedMotion.matches;

export async function wait(ms) {
  if (ms * pace() > 0) await new Promise((resolve) => setTimeout(resolve, ms * pace()));
}

/** Leaves the element as the last keyframe has it. With reduced motion, it is so at once. */
export async function animate(element, keyframes, ms, { easing = "ease-out", delay = 0 } = {}) {
  const { offset, easing: _, ...end } = keyframes.at(-1);
  Object.assign(element.style, end);
  if (pace() && !isMotionReduced()) {
    const timing = { duration: ms * pace(), delay: delay * pace(), easing, fill: "backwards" };
    element.animate(keyframes, timing);
  }
  await wait(ms + delay); // a timer, since a hidden tab finishes no animation
}
