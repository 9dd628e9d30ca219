// Stands in for Node's modules, which Emscripten's code imports only when it runs in Node.
export {};
