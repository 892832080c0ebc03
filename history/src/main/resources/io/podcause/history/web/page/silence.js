import { call } from "./api.js";
import { button, element, find, h, moment } from "./dom.js";

/** @import {Alert, Match, Silence} from "./api.js" */

const dialog = /** @type {HTMLDialogElement} */ (find("#silence"));
const form = /** @type {HTMLFormElement} */ (find("#silence form"));
const changed = () => document.dispatchEvent(new Event("changed"));

/** @param {Alert} alert */
export function askForSilence({ incident, status, cluster, namespace, workload, diagnosis }) {
  const where = { cluster: [cluster], ...(namespace && { namespace: [namespace] }) };
  /** @type {Record<string, Match>} */
  const scopes = {
    ...(status === "firing" && { "This incident": { incident: [incident] } }),
    [`Anything of ${workload.kind} ${workload.name}`]: { ...where, workload: [`${workload.kind}/${workload.name}`] },
    [`${diagnosis.cause} in ${namespace || cluster}`]: { ...where, cause: [diagnosis.cause] },
  };
  form.scope.replaceChildren(
    ...Object.entries(scopes).map(([name, match]) => element("option", { value: JSON.stringify(match) }, name)),
  );
  form.author.value = localStorage.getItem("author") ?? "";
  find("#silence .problem").textContent = "";
  dialog.showModal();
}

/** @param {Silence} silence */
export function silenceRow({ id, match, author, reason, expiresAt }) {
  const words = (/** @type {Match[string]} */ values) =>
    Array.isArray(values) ? values : Object.entries(values).map((pair) => pair.join("="));
  const filters = Object.entries(match).map(([name, values]) => `${name}=${words(values)}`);
  const expire = (/** @type {HTMLElement} */ pressed) =>
    call(`silences/${encodeURIComponent(id)}`, { method: "DELETE" }).then(changed, (error) =>
      pressed.before(element("span.problem", { role: "alert" }, error.message)),
    );
  return h(
    "li",
    h(
      "div",
      h("code", filters.join(" ")),
      h("span", `${author}: ${reason}`),
      h("span.quiet", "until ", moment(expiresAt, "short")),
    ),
    button("End now", expire, `End silence ${id} now`),
  );
}

form.cancel.addEventListener("click", () => dialog.close());
form.addEventListener("submit", (event) => {
  event.preventDefault();
  const { scope, ...rest } = Object.fromEntries(new FormData(form));
  localStorage.setItem("author", form.author.value);
  call("silences", { method: "POST", body: { match: JSON.parse(`${scope}`), ...rest } }).then(
    () => {
      dialog.close();
      changed();
    },
    (error) => {
      find("#silence .problem").textContent = error.message;
    },
  );
});
