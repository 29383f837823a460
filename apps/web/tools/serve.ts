// Serves the built site, on the port in PORT or else on 8878.

import { exitOnFailure } from "./failure.js";
import { host } from "./host.js";

await exitOnFailure(async () => {
  const { url } = await host(Number(process.env["PORT"] ?? 8878));
  console.log(`The viewer is at ${url}, and the three.js example at ${url}three/`);
});
