/** A file of the edition. Its path is from the top of the site, and changes whenever its content does. */
interface BuiltFile {
  path: string;
  size: number;
  integrity: string;
}

// scripts/pocket writes these at the top of the scripts that use them.
declare const RUNTIME: {
  lock: object;
  packs: Record<"loader" | "glue" | "wasm" | "stdlib" | "libraries" | "game", BuiltFile>;
  photo: Record<"ort" | "ort-wasm" | "numpy" | "models", BuiltFile>;
};
declare const EDITION: { page: string; sections: string[]; files: BuiltFile[]; photo: BuiltFile[] };
