// A plain static host on loopback: a folder under a sub-path, and no special headers.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import sirv from "sirv";

export async function listen(answer) {
  const server = createServer(answer).listen(0, "127.0.0.1");
  await once(server, "listening");
  const close = () => {
    server.closeAllConnections();
    server.close();
  };
  return { origin: `http://127.0.0.1:${server.address().port}`, close };
}

export async function staticHost(folder = "dist") {
  const path = "/lab/tools/";
  const files = sirv(folder, { dev: true });
  const host = await listen((request, response) => {
    if (!request.url.startsWith(path)) return response.writeHead(404).end();
    request.url = request.url.slice(path.length - 1);
    files(request, response);
  });
  return { ...host, url: host.origin + path };
}

/** The page as `designpca` serves it. */
export async function commandHost(command = [process.execPath, "lib/designpca.js"]) {
  const child = spawn(command[0], [...command.slice(1), "--port", "0"], { stdio: ["ignore", "pipe", "inherit"] });
  const [line] = await once(child.stdout, "data");
  return { url: /http\S+/.exec(line)[0], close: () => child.kill() };
}
