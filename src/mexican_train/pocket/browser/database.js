/**
 * The games, in IndexedDB and in a copy in memory that Python reads without waiting (pocket/store.py).
 * Every write gets a higher stamp, and is refused unless this tab knew the entry's last one. So any number
 * of tabs can share the games with no lock: plain HTTP has none, and a frozen tab would keep it.
 */

const NAME = "mexican-train";
const ENTRIES = "entries";

/** @typedef {{code: string, kind: string, head: string, tail: string, stamp: number}} Entry No head: deleted. */
/** @typedef {"saved" | "stale" | "full" | "failed"} Outcome */

export class Database {
  /** @type {Map<string, Entry>} */
  #entries = new Map();
  #readUpTo = 0;
  /** @type {Promise<IDBDatabase> | null} */
  #connection = null;
  #refused = false;
  #otherTabs = new BroadcastChannel(NAME);
  #report;
  /** Called with the code of each entry that another tab has written. @type {(code: string) => void} */
  changed = () => {};

  /** @param {(state: Outcome | "refused") => void} report */
  constructor(report) {
    this.#report = report;
    // Another tab has written, so there is room again if there was none.
    this.#otherTabs.onmessage = () => this.#refused || this.catchUp().then(() => report("saved"));
  }

  /** If the browser refuses storage, the games last until the page closes. */
  async open() {
    await this.#read().catch(() => {
      this.#refused = true;
      this.#report("refused");
    });
  }

  /** If it fails, the stamps still stop this tab from writing over what it has not seen. */
  async catchUp() {
    if (!this.#refused) await this.#read().catch(() => {});
  }

  listing() {
    const entries = [...this.#entries.values()].filter(({ head }) => head);
    return JSON.stringify(entries.sort((a, b) => b.stamp - a.stamp).map(({ code, kind }) => [code, kind]));
  }

  /** @param {string} code */
  head(code) {
    return this.#entries.get(code)?.head ?? "";
  }

  /** @param {string} code */
  tail(code) {
    return this.#entries.get(code)?.tail ?? "";
  }

  /** @param {string} code @param {string} kind @param {string} head @param {string} tail @returns {Promise<Outcome>} */
  write(code, kind, head, tail) {
    return this.#write([{ code, kind, head, tail, stamp: 0 }]);
  }

  /** All or none. @param {string} list JSON: for each entry, the arguments of `write`. */
  writeAll(list) {
    /** @type {string[][]} */
    const rows = JSON.parse(list);
    return this.#write(rows.map(([code, kind, head, tail]) => ({ code, kind, head, tail, stamp: 0 })));
  }

  /** @param {Entry[]} batch @returns {Promise<Outcome>} */
  async #write(batch) {
    if (this.#refused) {
      for (const entry of batch) this.#entries.set(entry.code, { ...entry, stamp: ++this.#readUpTo });
      return "saved";
    }
    const [{ code, head }] = batch;
    const outcome = await this.#put(batch)
      .catch((error) => (head ? Promise.reject(error) : this.#erase(code)))
      .catch((error) => (error?.name === "QuotaExceededError" ? "full" : "failed"));
    if (outcome === "saved") this.#otherTabs.postMessage(null);
    if (outcome !== "stale") this.#report(outcome);
    return outcome;
  }

  /** @param {Entry[]} batch @returns {Promise<Outcome>} */
  async #put(batch) {
    const known = batch.map(({ code }) => this.#entries.get(code)?.stamp);
    const entries = await this.#begin("readwrite");
    const before = batch.map(({ code }) => entries.get(code));
    const last = entries.index("stamp").openKeyCursor(null, "prev");
    last.onsuccess = () => {
      if (before.some(({ result }, place) => result?.stamp !== known[place])) return;
      // The clock keeps an erased entry's stamp from being used again.
      let stamp = Math.max(Number(last.result?.key ?? 0) + 1, Date.now());
      for (const entry of batch) entries.put(Object.assign(entry, { stamp: stamp++ }));
    };
    await committed(entries.transaction);
    for (const [place, entry] of batch.entries()) {
      const latest = entry.stamp ? entry : before[place].result;
      if (latest) this.#take(latest);
      else this.#entries.delete(entry.code);
      if (!entry.stamp) this.changed(entry.code);
    }
    return batch[0].stamp ? "saved" : "stale";
  }

  /** Deletes an entry outright, for when storage is too full even for a tombstone. @param {string} code @returns {Promise<Outcome>} */
  async #erase(code) {
    const entries = await this.#begin("readwrite");
    entries.delete(code);
    await committed(entries.transaction);
    this.#entries.delete(code);
    return "saved";
  }

  async #read() {
    const entries = await this.#begin("readonly");
    const news = entries.index("stamp").getAll(IDBKeyRange.lowerBound(this.#readUpTo, true));
    await committed(entries.transaction);
    for (const entry of news.result) {
      this.#readUpTo = Math.max(this.#readUpTo, entry.stamp);
      if (this.#take(entry)) this.changed(entry.code);
    }
  }

  /** Copies an entry into memory if it is newer, and says whether it was. @param {Entry} entry */
  #take(entry) {
    const news = entry.stamp > (this.#entries.get(entry.code)?.stamp ?? 0);
    if (news) this.#entries.set(entry.code, entry);
    return news;
  }

  /** Safari drops the connection of a page that has slept, so a second one is tried. @param {IDBTransactionMode} mode */
  #begin(mode) {
    const attempt = async () => {
      try {
        this.#connection ??= connect();
        // Strict: on the disk, and not only on its way there.
        return (await this.#connection)
          .transaction(ENTRIES, mode, { durability: "strict" })
          .objectStore(ENTRIES);
      } catch (error) {
        this.#connection = null;
        throw error;
      }
    };
    return attempt().catch(attempt);
  }
}

/** @returns {Promise<IDBDatabase>} */
function connect() {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(NAME, 1);
    opening.onupgradeneeded = () =>
      opening.result.createObjectStore(ENTRIES, { keyPath: "code" }).createIndex("stamp", "stamp");
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      opening.result.onversionchange = () => opening.result.close();
      resolve(opening.result);
    };
  });
}

/** @param {IDBTransaction} transaction */
function committed(transaction) {
  return new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
}
