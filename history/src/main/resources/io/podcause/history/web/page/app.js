// The address holds all state: `?incident=ID` is one incident, and anything else the filters of the list.
import { call } from "./api.js";
import { age, count, find, h, patch } from "./dom.js";
import { incidentView } from "./incident.js";
import { overview } from "./overview.js";

const REFRESH_MS = 4000;
const filters = /** @type {HTMLFormElement} */ (find("#filters"));
const fields = /** @type {HTMLInputElement[]} */ ([...filters.querySelectorAll("input, select")]);
const parameters = Object.fromEntries(new URLSearchParams(location.search));
let timer = 0;

async function refresh() {
  clearTimeout(timer);
  const problems = await Promise.allSettled([showStatus(), showView()]);
  const notes = problems.map((it) => (it.status === "rejected" ? it.reason.message : it.value));
  const notice = [...new Set(notes)].filter(Boolean).join(" ");
  if (find("#notice").textContent !== notice) find("#notice").textContent = notice;
  clearTimeout(timer);
  timer = setTimeout(refresh, document.hidden ? 15 * REFRESH_MS : REFRESH_MS);
}

async function showView() {
  const known = [...fields.map((field) => field.name), "cursor"];
  const query = Object.fromEntries(Object.entries(parameters).filter(([name]) => known.includes(name)));
  patch(find("#view"), await (parameters.incident ? incidentView(parameters.incident) : overview(query)));
}

/** Returns what the reader must know of the history itself. */
async function showStatus() {
  /** @type {import("./api.js").Status} */
  const status = await call("status");
  const clusters = status.clusters.map(({ name, lastHeartbeat, silent }) =>
    h(
      silent ? "li.silent" : "li",
      h("b", name),
      silent ? " silent for " : " heard ",
      age(lastHeartbeat),
      !silent && " ago",
    ),
  );
  patch(find("#clusters"), clusters.length ? clusters : [h("li.silent", "No cluster has sent a heartbeat")]);
  if (status.problem) return `The history is not being updated: ${status.problem}.`;
  return status.catchingUp
    ? `Catching up with Kafka, ${count(status.behind, "record")} to go. Results are incomplete.`
    : "";
}

/** @param {string | null} theme */
function setTheme(theme) {
  if (theme) document.documentElement.style.colorScheme = theme;
}

filters.hidden = Boolean(parameters.incident);
for (const field of fields) {
  field.value = parameters[field.name] ?? "";
  if (field.value) field.closest("details")?.setAttribute("open", "");
}
filters.addEventListener("submit", (event) => {
  event.preventDefault();
  location.search = `${new URLSearchParams(fields.filter((it) => it.value).map((it) => [it.name, it.value]))}`;
});
document.addEventListener("keydown", (event) => {
  if (event.key === "/" && !filters.hidden && !(event.target instanceof HTMLInputElement)) {
    event.preventDefault();
    fields[0].focus();
  }
});
find("#theme").addEventListener("click", () => {
  const now = localStorage.getItem("theme") ?? (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
  localStorage.setItem("theme", now === "dark" ? "light" : "dark");
  setTheme(localStorage.getItem("theme"));
});
document.addEventListener("visibilitychange", refresh);
document.addEventListener("changed", refresh);
setTheme(localStorage.getItem("theme"));
refresh();
