export { useEffect, useLayoutEffect, useMemo, useRef, useState } from "../vendor/hooks.mjs";
export { Fragment, h, options, render } from "../vendor/preact.mjs";
