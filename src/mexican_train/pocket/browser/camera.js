/**
 * The browser's part in counting a photograph, for pocket/camera.py: it decodes the picture, and runs the networks.
 * What that needs is as large again as the rest of the game, so it is fetched only when it is first wanted.
 */

import { asModule, fetcherOf, filesIn, isCached, PHOTO_PACKS, unpack } from "./python.js";

// As in photo/picture.py.
const [WORKING_SIDE, PREVIEW_SIDE] = [2000, 1600];

export class Camera {
  /** @param {any} pyodide @param {(status: object) => void} report */
  constructor(pyodide, report) {
    this.pyodide = pyodide;
    this.report = report;
    /** @type {Promise<boolean> | null} */
    this.loading = null;
    /** ONNX Runtime. @type {any} */
    this.ort = null;
    /** @type {Map<string, any>} */
    this.networks = new Map();
    this.reportCached();
  }

  async reportCached() {
    const packs = Object.values(PHOTO_PACKS);
    const megabytes = Math.round(packs.reduce((sum, pack) => sum + pack.size, 0) / 1e6);
    const cached = (await Promise.all(packs.map(isCached))).every(Boolean);
    this.report({ counter: { cached, megabytes, percent: null } });
  }

  /** After a failure, the next call tries again. */
  load() {
    this.loading ??= this.fetchAndStart()
      .then(
        () => true,
        (error) => {
          console.warn(error);
          this.loading = null;
          return false;
        },
      )
      .finally(() => this.reportCached());
    return this.loading;
  }

  async fetchAndStart() {
    const pack = fetcherOf(PHOTO_PACKS, (percent) => this.report({ counter: { cached: false, percent } }));
    const [ort, wasmBinary, numpy, models] = await Promise.all([
      pack("ort").then(asModule),
      pack("ort-wasm"),
      pack("numpy"),
      pack("models"),
    ]);
    // Threads would need headers that a plain host does not send.
    Object.assign(ort.env.wasm, { wasmBinary, numThreads: 1 });
    for (const [name, model] of filesIn(models)) {
      this.networks.set(name.replace(".onnx", ""), await ort.InferenceSession.create(model));
    }
    unpack(numpy, this.pyodide.FS, this.pyodide.runPython("import site; site.getsitepackages()[0]"));
    this.ort = ort;
  }

  /** @param {any} file Python's bytes. */
  async decode(file) {
    // The server ignores colour profiles too.
    const picture = await createImageBitmap(new Blob([file.toJs()]), { colorSpaceConversion: "none" }).catch(
      () => undefined,
    );
    if (!picture) return undefined;
    const { width, height } = picture;
    const side = Math.max(width, height);
    const working = drawn(picture, 1 / Math.max(1, Math.floor(side / WORKING_SIDE)));
    const small = drawn(picture, Math.min(1, PREVIEW_SIDE / side)).canvas;
    picture.close();
    const { data: rgba, height: rows } = working.getImageData(
      0,
      0,
      working.canvas.width,
      working.canvas.height,
    );
    const preview = await (await small.convertToBlob({ type: "image/jpeg", quality: 0.8 })).arrayBuffer();
    return { width, height, rgba, rows, preview };
  }

  /** @param {string} name @param {any} batch @param {any} shape */
  async run(name, batch, shape) {
    const network = this.networks.get(name);
    const outputs = await network.run({
      pictures: new this.ort.Tensor("float32", batch.toJs(), shape.toJs()),
    });
    // The page's other requests have waited meanwhile.
    await new Promise((resume) => setTimeout(resume));
    return network.outputNames.map((/** @type {string} */ output) => outputs[output]);
  }
}

/** On grey, where it is transparent. @param {ImageBitmap} picture @param {number} scale */
function drawn(picture, scale) {
  const canvas = new OffscreenCanvas(Math.ceil(picture.width * scale), Math.ceil(picture.height * scale));
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (
    canvas.getContext("2d", { willReadFrequently: true })
  );
  context.fillStyle = "grey";
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.imageSmoothingQuality = "high";
  context.drawImage(picture, 0, 0, canvas.width, canvas.height);
  return context;
}
