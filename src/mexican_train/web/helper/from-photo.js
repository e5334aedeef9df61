/** The helper's hand from a photograph. */

import { t } from "../lib/i18n.js";
import { h, useState } from "../lib/preact.js";
import { button } from "../ui/controls.js";
import { Dialog } from "../ui/dialog.js";
import { useCamera } from "../ui/photo/camera.js";
import { TileCounter } from "../ui/photo/tile-counter.js";

/** @param {{highest: number, use: (tiles: string[]) => void}} props */
export function FromPhoto({ highest, use }) {
  const [taken, setTaken] = useState(/** @type {File | null} */ (null));
  const [tiles, change] = useState(/** @type {string[]} */ ([]));
  const camera = useCamera(setTaken);
  function close() {
    setTaken(null);
    change([]);
  }
  function confirm() {
    use(tiles);
    close();
  }
  const footer = button(t("helper.photo.use", { count: tiles.length }), confirm, {
    kind: "primary big",
    disabled: !tiles.length,
    name: "use-tiles",
    meaning: "save",
  });
  return [
    camera.open && button(t("helper.photo"), camera.open, { icon: "camera", name: "photo" }),
    camera.input,
    taken &&
      h(Dialog, { title: t("hand"), footer, close }, h(TileCounter, { highest, tiles, change, taken })),
  ];
}
