// What any server of the page sends: the command, and the page's own service worker.

/** Nothing may be loaded from, or sent to, any other origin. */
export const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "worker-src 'self' blob:",
  "connect-src 'self'",
  "img-src 'self' data: blob:",
  // The hash is of the empty string, which Plotly sets as a heat map's style.
  "style-src 'self' 'unsafe-hashes' 'sha256-47DEQpj8HBSa+/TImW+5JCeuQeRkm5NMpJWZG3hSuFU='",
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");

export const HEADERS = {
  "Content-Security-Policy": CONTENT_SECURITY_POLICY,
  // These two isolate the page, which shared memory, and so threads, need.
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Embedder-Policy": "require-corp",
  "X-Content-Type-Options": "nosniff",
};
