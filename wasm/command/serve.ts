// Serves the built page on loopback, with the headers that threads and the privacy policy need.

import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { fileURLToPath } from "node:url";
import sirv from "sirv";
import { InputError } from "../engine/errors.js";
import { say } from "../engine/messages.js";
import { HEADERS } from "../engine/policy.js";

const USUAL_PORT = 4173;

/** Without `port`, the usual one, or any if that is taken. */
export async function serve(port?: number): Promise<void> {
  const files = sirv(fileURLToPath(new URL(/* @vite-ignore */ "../dist", import.meta.url)), { etag: true, dev: true });
  const server = createServer((request, response) => {
    for (const [name, value] of Object.entries(HEADERS)) response.setHeader(name, value);
    files(request, response);
  });
  const listen = (at: number) =>
    new Promise<void>((resolve, reject) => server.once("error", reject).listen(at, "127.0.0.1", resolve));
  await listen(port ?? USUAL_PORT).catch((error: Error) => {
    if (port !== undefined) throw new InputError(say("cannotServe", port, error.message));
    return listen(0);
  });
  console.log(`DesignPCA is at http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
}
