import { existsSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import sirv from "sirv";
import { here } from "./places.js";

export interface Host {
  url: string;
  close(): void;
}

/** Serves a folder on loopback with no special headers, as any static host would. Port 0 takes a free one. */
export async function host(port = 0, folder = here("build/site")): Promise<Host> {
  if (!existsSync(folder)) throw new Error(`there is no ${folder}; run \`npm run build\` first`);
  const server = createServer(sirv(folder, { dev: true, etag: true }));
  await new Promise<void>((resolve, reject) => server.on("error", reject).listen(port, "127.0.0.1", resolve));
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    close: () => server.close().closeAllConnections(),
  };
}
