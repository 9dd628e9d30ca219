// Keeps one whole build for offline use, and adds the headers that a static host does not send.
// It stores the site's own files only.
import { HEADERS } from "../../wasm/engine/policy.js";

/** Added by the build. */
declare const BUILD: { id: string; files: string[] };

interface WorkerEvent {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}
declare const self: {
  registration: { scope: string };
  clients: { claim(): Promise<void>; matchAll(options: object): Promise<{ url: string }[]> };
  skipWaiting(): Promise<void>;
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
};

const { scope } = self.registration;
// Copies of the site under other paths of one host share its caches.
const prefix = `designpca ${scope} `;
const name = prefix + BUILD.id;

async function keepBuild(): Promise<void> {
  const cache = await caches.open(name);
  await cache.addAll(BUILD.files.map((file) => new Request(scope + file, { cache: "no-cache" })));
}

async function dropOlderBuilds(): Promise<void> {
  for (const other of await caches.keys()) if (other.startsWith(prefix) && other !== name) await caches.delete(other);
  await self.clients.claim();
}

/** Another open tab may still need the old build's files. */
async function takeOverIfAlone(): Promise<void> {
  const tabs = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  if (tabs.filter(({ url }) => url.startsWith(scope)).length <= 1) await self.skipWaiting();
}

async function answer(request: Request): Promise<Response> {
  const address = request.url.replace(/[?#].*/, "");
  const kept = await caches.match(address === scope ? `${scope}index.html` : address, {
    cacheName: name,
    ignoreVary: true,
  });
  const response = kept ?? (await fetch(request));
  if (response.status === 0) return response;
  const headers = new Headers(response.headers);
  for (const [header, value] of Object.entries(HEADERS)) headers.set(header, value);
  return new Response(response.body, { status: response.status, headers });
}

self.addEventListener("install", (event) => event.waitUntil(keepBuild()));
self.addEventListener("activate", (event) => event.waitUntil(dropOlderBuilds()));
self.addEventListener("message", (event) => event.waitUntil(takeOverIfAlone()));
self.addEventListener("fetch", (event) => {
  if (event.request.method === "GET" && event.request.url.startsWith(scope)) event.respondWith(answer(event.request));
});
