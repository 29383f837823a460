// A worker's timer keeps time in a hidden tab, where the page's own are slowed to one a second or a minute.

addEventListener("message", ({ data }: MessageEvent<number>) => setTimeout(() => postMessage(null), data));
