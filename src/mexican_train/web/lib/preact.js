export { useEffect, useLayoutEffect, useRef, useState } from "../vendor/hooks.mjs";
export { Fragment, h, render } from "../vendor/preact.mjs";
