/** Between frames that the display does not pace: while the tab is hidden, and while it is driven, ms. */
const [HIDDEN_FRAME, OCCLUDED_FRAME] = [50, 8];

/**
 * Calls `frame` with the seconds since the last call, and whether to draw, until it throws.
 *
 * A hidden tab gets no animation frames, so a timer takes over. That keeps the world running, and a
 * server's messages read. When `isOccluded`, the timer does all, and draws whether or not anyone can see.
 */
export function keepTime(isOccluded: boolean, frame: (elapsed: number, isSeen: boolean) => void): Promise<never> {
  const metronome = new Worker(new URL("./metronome.js", import.meta.url), { type: "module" });
  let [last, hasFailed] = [performance.now(), false];
  return new Promise((_, reject) => {
    const run = (isSeen: boolean) => {
      const now = performance.now();
      const elapsed = (now - last) / 1000;
      last = now;
      try {
        if (!hasFailed) frame(elapsed, isSeen);
      } catch (error) {
        hasFailed = true;
        metronome.terminate();
        reject(error);
      }
    };
    const animate = () => {
      run(!document.hidden);
      if (!hasFailed) requestAnimationFrame(animate);
    };
    const beat = () => {
      if (isOccluded || document.hidden) run(isOccluded);
      metronome.postMessage(isOccluded ? OCCLUDED_FRAME : HIDDEN_FRAME);
    };
    metronome.addEventListener("message", beat);
    metronome.postMessage(0);
    if (!isOccluded) requestAnimationFrame(animate);
  });
}
