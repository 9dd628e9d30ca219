/**
 * Starts the service worker. The page reloads to gain its threads, or a new version, only while
 * `isUntouched`: otherwise they wait for the next visit.
 */
export async function workOffline(isUntouched: () => boolean): Promise<void> {
  const workers = navigator.serviceWorker;
  if (!workers) return;
  const isUpdate = workers.controller !== null;
  workers.addEventListener("controllerchange", () => {
    if ((isUpdate || !crossOriginIsolated) && isUntouched()) location.reload();
  });
  // Private windows and some policies refuse. The page then works online, on one thread.
  const registration = await workers.register("./service-worker.js").catch(() => undefined);
  const update = () => isUntouched() && registration?.waiting?.postMessage("update");
  // An update may be on its way already.
  const follow = () => registration?.installing?.addEventListener("statechange", update);
  update();
  follow();
  registration?.addEventListener("updatefound", follow);
}
