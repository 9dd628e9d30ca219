/**
 * A worker under its maker's Content-Security-Policy. One that is loaded from an address would have
 * only the policy that the server sent with it; one that starts from a blob inherits.
 */
export class GovernedWorker extends Worker {
  constructor(url: string | URL, options?: WorkerOptions) {
    const start = new Blob([`import ${JSON.stringify(new URL(url, import.meta.url).href)};`], {
      type: "text/javascript",
    });
    super(URL.createObjectURL(start), { ...options, type: "module" });
  }
}
