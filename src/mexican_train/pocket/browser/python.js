/** Fetches Python and the game, and starts them. */

const TOP = new URL("../../../", import.meta.url);
const CACHE = `mexican-train ${TOP.href}`;
/** Python and its libraries are given another `fetch`, which reaches nothing. */
const fetchFromHost = self.fetch.bind(self);

export const PHOTO_PACKS = RUNTIME.photo;

/** The browser lacks something that Python needs. */
export class TooOld extends Error {}

/**
 * @param {(percent: number) => void} progress
 * @returns {Promise<any>} Pyodide.
 */
export async function startPython(progress) {
  if (!("DecompressionStream" in self && "WebAssembly" in self)) throw new TooOld();
  const pack = fetcherOf(RUNTIME.packs, progress);
  const [{ loadPyodide }, glue, binary, standard, ...folders] = await Promise.all([
    pack("loader").then(asModule),
    pack("glue").then(asModule),
    pack("wasm"),
    pack("stdlib"),
    pack("libraries"),
    pack("game"),
  ]);
  // Pyodide would wait for ever on a module that cannot be compiled.
  if (!WebAssembly.validate(binary)) throw new TooOld();

  // Pyodide insists on fetching these two files, so `fetch` is replaced by one that has them and nothing else.
  const given = new Map([
    ["pyodide.asm.wasm", new Response(binary, { headers: { "content-type": "application/wasm" } })],
    ["python_stdlib.zip", new Response(standard)],
  ]);
  self.fetch = async (address) => given.get(String(address).replace(TOP.href, "")) ?? Response.error();
  const pyodide = await loadPyodide({
    indexURL: TOP.href,
    createPyodideModule: glue.default,
    lockFileContents: RUNTIME.lock,
    env: { PYDANTIC_DISABLE_PLUGINS: "1" },
    fsInit: async (/** @type {any} */ disk, /** @type {any} */ { sitePackages }) => {
      for (const folder of folders) unpack(folder, disk, sitePackages);
    },
  });
  given.clear();
  return pyodide;
}

/**
 * Gives a function that fetches one of these packs by its name.
 * @template {string} Name
 * @param {Record<Name, BuiltFile>} packs @param {(percent: number) => void} progress Over all of them.
 */
export function fetcherOf(packs, progress) {
  const total = Object.values(packs).reduce((sum, pack) => sum + pack.size, 0);
  let [fetched, percent] = [0, 0];
  /** @param {number} bytes */
  function count(bytes) {
    fetched += bytes;
    if (Math.floor((100 * fetched) / total) === percent) return;
    percent = Math.floor((100 * fetched) / total);
    progress(percent);
  }
  return (/** @type {Name} */ name) => unzipped(packs[name], count);
}

/** @param {ArrayBuffer} text */
export function asModule(text) {
  return import(URL.createObjectURL(new Blob([text], { type: "text/javascript" })));
}

/**
 * Packs are compressed beforehand, since a plain host compresses nothing. They go into the service worker's
 * cache, so that it need not fetch them a second time.
 * @param {BuiltFile} pack @param {(bytes: number) => void} count
 */
async function unzipped({ path }, count) {
  const address = new URL(path, TOP);
  // Fetch's own check of integrity would hold back the body, and with it all sign of progress.
  const response = (await fromCache(address)) ?? (await fetchFromHost(address));
  if (!response.ok || !response.body) throw new Error(`${path}: ${response.status}`);
  const chunks = [];
  for (const reader = response.body.getReader(); ; ) {
    const { value } = await reader.read();
    if (!value) break;
    chunks.push(value);
    count(value.length);
  }
  const packed = new Blob(chunks);
  // Gzip's checksum refuses a file that was cut short, or a host's page of apology.
  const bytes = await new Response(
    packed.stream().pipeThrough(new DecompressionStream("gzip")),
  ).arrayBuffer();
  await addToCache(address, packed).catch(() => {});
  return bytes;
}

/** Caching fails on plain HTTP, and where storage is full or refused. @param {URL} address @param {Blob} body */
async function addToCache(address, body) {
  const cache = await caches.open(CACHE);
  if (!(await cache.match(address))) await cache.put(address, new Response(body));
}

/** On a first visit no service worker is running yet, so the cache is read directly. @param {URL} address */
async function fromCache(address) {
  return self.caches?.match(address, { cacheName: CACHE, ignoreVary: true }).catch(() => undefined);
}

/** @param {BuiltFile} pack */
export async function isCached({ path }) {
  return Boolean(await fromCache(new URL(path, TOP)));
}

/** A pack is a line of JSON with each file's name and size, and then the files. @param {ArrayBuffer} pack @returns {[string, Uint8Array][]} */
export function filesIn(pack) {
  const bytes = new Uint8Array(pack);
  let at = bytes.indexOf(10) + 1;
  /** @type {[string, number][]} */
  const sizes = JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)));
  return sizes.map(([name, size]) => {
    at += size;
    return [name, bytes.subarray(at - size, at)];
  });
}

/** @param {ArrayBuffer} pack @param {any} disk @param {string} folder */
export function unpack(pack, disk, folder) {
  for (const [name, bytes] of filesIn(pack)) {
    const path = `${folder}/${name}`;
    disk.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    disk.writeFile(path, bytes, { canOwn: true });
  }
}
