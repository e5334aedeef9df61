/** Hooks that several screens use. */

import { explain, problemOf } from "./api.js";
import { t } from "./i18n.js";
import { useEffect, useLayoutEffect, useRef, useState } from "./preact.js";
import { recall, remember } from "./storage.js";

const REFRESH_MS = 4000;

/** An element's size in pixels, kept up to date, and the size of a rem. */
export function useSize() {
  const ref = useRef(/** @type {HTMLDivElement | null} */ (null));
  const [size, setSize] = useState({ width: 0, height: 0, rem: 16 });
  useLayoutEffect(() => {
    const element = ref.current;
    if (!element) return;
    const measure = () => {
      const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
      setSize({ width: element.clientWidth, height: element.clientHeight, rem });
    };
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    measure();
    return () => observer.disconnect();
  }, []);
  return { ref, ...size };
}

/** @param {string} query */
export function useMedia(query) {
  const [matches, setMatches] = useState(() => matchMedia(query).matches);
  useEffect(() => {
    const media = matchMedia(query);
    const update = () => setMatches(media.matches);
    media.addEventListener("change", update);
    return () => media.removeEventListener("change", update);
  }, [query]);
  return matches;
}

/** @param {string | null} title */
export function useTitle(title) {
  const full = title ? `${title} · ${t("app.name")}` : t("app.name");
  useEffect(() => {
    document.title = full;
  }, [full]);
}

/** Keeps the screen on, where the browser can: never over plain HTTP. @param {boolean} wanted */
export function useWakeLock(wanted) {
  useEffect(() => {
    if (!wanted) return;
    const listening = new AbortController();
    /** @type {WakeLockSentinel | null} */
    let lock = null;
    let asking = false;
    async function hold() {
      if (asking || document.hidden || (lock && !lock.released)) return;
      asking = true;
      lock = (await navigator.wakeLock?.request("screen").catch(() => null)) ?? null;
      asking = false;
      if (listening.signal.aborted) lock?.release();
    }
    // The browser releases the lock whenever the page is hidden, and Safari may refuse until the page is tapped.
    for (const event of ["visibilitychange", "click"]) document.addEventListener(event, hold, listening);
    hold();
    return () => {
      listening.abort();
      lock?.release();
    };
  }, [wanted]);
}

/** True once `key` has stayed the same, and not null, for `ms`. @param {unknown} key @param {number} ms */
export function useAfter(key, ms) {
  const [settled, setSettled] = useState(/** @type {unknown} */ (null));
  useEffect(() => {
    setSettled(null);
    const timer = setTimeout(() => setSettled(key), ms);
    return () => clearTimeout(timer);
  }, [key]);
  return key !== null && settled === key;
}

/**
 * Listens while the component shows. `listener` is the first render's, so it must not read props or state.
 * @param {EventTarget} target @param {string} type @param {() => unknown} listener
 */
export function useListener(target, type, listener) {
  useEffect(() => {
    target.addEventListener(type, listener);
    return () => target.removeEventListener(type, listener);
  }, []);
}

/** State that outlives a reload. @template T @param {string} key @param {T} initial @returns {[T, (value: T) => void]} */
export function useStored(key, initial) {
  const [value, setValue] = useState(() => recall(key, initial));
  /** @param {T} next */
  function set(next) {
    remember(key, next);
    setValue(next);
  }
  return [value, set];
}

/** @template T @typedef {{answer?: T, problem?: Problem, retry: () => void}} Requested */

/**
 * Runs `load` whenever `keys` change, and abandons the run before. The last answer stays until the next comes.
 * @template T @param {(signal: AbortSignal) => Promise<T> | null} load @param {unknown[]} keys
 * @returns {Requested<T>}
 */
export function useRequest(load, keys) {
  const [answer, setAnswer] = useState(/** @type {T | undefined} */ (undefined));
  const [problem, setProblem] = useState(/** @type {Problem | undefined} */ (undefined));
  const [tries, setTries] = useState(0);
  useEffect(() => {
    const abort = new AbortController();
    setProblem(undefined);
    load(abort.signal)?.then(
      (loaded) => abort.signal.aborted || setAnswer(loaded),
      (error) => abort.signal.aborted || setProblem(problemOf(error)),
    );
    return () => abort.abort();
  }, [...keys, tries]);
  return { answer, problem, retry: () => setTries((count) => count + 1) };
}

/** Runs one request at a time, so a second tap does nothing, and gives its refusal as `error`. */
export function useAttempt() {
  const running = useRef(false);
  const [problem, setProblem] = useState(/** @type {Problem | null} */ (null));
  useListener(window, "reconnected", () => setProblem((old) => (old?.code === "offline" ? null : old)));
  /** @param {() => Promise<unknown>} work */
  async function attempt(work) {
    if (running.current) return;
    running.current = true;
    setProblem(null);
    try {
      await work();
    } catch (error) {
      setProblem(problemOf(error));
    } finally {
      running.current = false;
    }
  }
  return { attempt, error: problem && explain(problem) };
}

/** Runs `work` now, every few seconds, and on coming back to the page. Returns a function that stops it. @param {() => Promise<unknown>} work */
export function repeatWhileVisible(work) {
  let working = false;
  async function run() {
    if (working) return;
    working = true;
    await work().finally(() => {
      working = false;
    });
  }
  const runInSight = () => document.hidden || run();
  const timer = setInterval(runInSight, REFRESH_MS);
  const listening = new AbortController();
  document.addEventListener("visibilitychange", runInSight, listening);
  addEventListener("online", runInSight, listening);
  run();
  return () => {
    clearInterval(timer);
    listening.abort();
  };
}

/**
 * Runs `load` every few seconds. If a try fails, the last answer stays, and `error` says why.
 * @template T
 * @param {() => Promise<T>} load
 * @param {unknown} key When it changes, `load` runs at once.
 */
export function useRefreshing(load, key) {
  const [state, setState] = useState(
    /** @type {{answer: T | null, problem: Problem | null}} */ ({ answer: null, problem: null }),
  );
  const asked = useRef(0);

  async function refresh() {
    const mine = ++asked.current;
    const outcome = await load().then(
      (answer) => ({ answer, problem: null }),
      (error) => ({ problem: problemOf(error) }),
    );
    if (mine === asked.current) setState((old) => ({ ...old, ...outcome }));
  }

  useEffect(() => repeatWhileVisible(refresh), [key]);
  return { answer: state.answer, error: state.problem && explain(state.problem), refresh };
}
