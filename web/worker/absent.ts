// Stands in for Node's modules, which bundled code uses only when it runs in Node.
export {};
