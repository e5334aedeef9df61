/** Takes the server's place: forwards the page's messages (web/lib/pocket.js) to pocket/host.py. */

import { Camera } from "./camera.js";
import { Database } from "./database.js";
import { startPython, TooOld } from "./python.js";

const BUILD = import.meta.url.split("/").slice(-3)[0];

/** @param {object} status */
const report = (status) => postMessage({ status });
const database = new Database((storage) => report({ storage }));

async function start() {
  const [pyodide] = await Promise.all([startPython((percent) => report({ percent })), database.open()]);
  const camera = new Camera(pyodide, report);
  const host = pyodide.pyimport("mexican_train.pocket.host").PocketServer(database, BUILD, camera);
  database.changed = (code) => host.changed_elsewhere(code);
  report({ stage: "ready" });
  return { host, toBytes: pyodide.runPython("lambda array: array.to_bytes()") };
}

const started = start();
started.catch((error) => {
  console.warn(error);
  report({ stage: error instanceof TooOld ? "too_old" : "failed" });
});

/** @param {any} message */
async function handle({ kind, number, path, method, token, body, text }) {
  const { host, toBytes } = await started;
  if (kind === "say") return host.say(number, text);
  if (kind === "stop") return host.stop(number);
  // A tab that was frozen has missed the others' news.
  await database.catchUp();
  if (kind === "open")
    return host.open_connection(number, path, (/** @type {string} */ text) => postMessage({ number, text }));
  const bytes = toBytes(new Uint8Array(await new Response(body).arrayBuffer()));
  /** @param {number} code @param {any} answer @param {string} type @param {string} fileName */
  const reply = (code, answer, type, fileName) =>
    postMessage({ number, code, body: answer.toJs(), type, fileName });
  host.request(number, method, path, token ?? "", bytes, reply);
  bytes.destroy();
}

/** Messages keep their order. */
let queue = Promise.resolve();
self.onmessage = ({ data }) => {
  queue = queue.then(() => handle(data)).catch(console.warn);
};
