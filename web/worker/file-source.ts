import type { Source } from "../../wasm/engine/index.js";

const START_BYTES = 2 ** 16;
const REPORT_BYTES = 2 ** 24;

/** A file whose start, which is looked at several times, is fetched once. `onRead` is told how far a long read has come. */
export function fileSource(file: File, onRead: (share: number) => void): Source {
  let start: Promise<ArrayBuffer> | undefined;
  function stream(): ReadableStream<Uint8Array> {
    let read = 0;
    let rest: ReadableStreamDefaultReader<Uint8Array> | undefined;
    async function next(): Promise<Uint8Array | undefined> {
      start ??= file.slice(0, START_BYTES).arrayBuffer();
      if (read === 0) return new Uint8Array(await start);
      rest ??= file.slice(START_BYTES).stream().getReader();
      return (await rest.read()).value;
    }
    async function pull(controller: ReadableStreamDefaultController<Uint8Array>): Promise<void> {
      const chunk = read < file.size ? await next() : undefined;
      if (!chunk) return controller.close();
      if ((read % REPORT_BYTES) + chunk.length >= REPORT_BYTES) onRead(read / file.size);
      read += chunk.length;
      controller.enqueue(chunk);
    }
    return new ReadableStream({ pull, cancel: () => rest?.cancel() }, { highWaterMark: 0 });
  }
  return { name: file.name, stream };
}
