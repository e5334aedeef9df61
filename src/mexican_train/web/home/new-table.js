/** Making a table. */

import { api } from "../lib/api.js";
import { keepTokens } from "../lib/device.js";
import { t } from "../lib/i18n.js";
import { h, useState } from "../lib/preact.js";
import { prefs, setPrefs } from "../lib/prefs.js";
import { go } from "../lib/router.js";
import { server } from "../lib/server.js";
import { textField } from "../ui/controls.js";
import { Page } from "../ui/page.js";
import { TableForm } from "./table-form.js";

/** @param {object} settings */
export async function makeTable(settings) {
  /** @type {Admitted} */
  const { code, token } = await api("/tables", { body: settings });
  keepTokens(code, token);
  go(`/t/${code}`);
}

export function NewTablePage() {
  const [name, setName] = useState(prefs.name);
  /** @param {object} settings */
  const submit = (settings) => makeTable({ ...settings, name }).then(() => setPrefs({ name: name.trim() }));
  return h(
    Page,
    { title: t("home.new") },
    server &&
      h(
        TableForm,
        { info: server, action: t("form.create"), submit },
        textField(t("your_name"), name, setName, { required: true, autocomplete: "given-name" }),
      ),
  );
}
