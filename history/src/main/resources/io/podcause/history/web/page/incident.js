import { call } from "./api.js";
import { button, count, element, h, link, moment, section } from "./dom.js";
import { incidentList, lasted, place, tone } from "./overview.js";
import { askForSilence, silenceRow } from "./silence.js";

/** @import {Alert, Diagnosis, Dossier, Silence} from "./api.js" */

/** @type {Record<string, string>} */
const WORDS = {
  opened: "Opened",
  "cause-changed": "Cause changed",
  "severity-rose": "Became critical",
  recovered: "Recovered",
  deleted: "Deleted or scaled to zero",
  unwatched: "No longer watched",
  sent: "sent",
  reminded: "reminded",
  held: "held for a digest",
  delayed: "waiting, since the receiver fails",
  digested: "sent in a digest",
  silenced: "not sent",
  refused: "refused by the receiver",
  "not-routed": "not sent",
};

/** @param {string} id */
export async function incidentView(id) {
  /** @type {[Dossier, {silences: Silence[]}]} */
  const [dossier, { silences }] = await Promise.all([
    call(`incidents/${encodeURIComponent(id)}`),
    call("silences", { query: { incident: id } }),
  ]);
  const latest = dossier.incident;
  const alert = dossier.alerts.findLast((it) => it.status === "firing") ?? latest;
  const { diagnosis, change } = alert;
  const title = `${alert.workload.kind} ${alert.workload.name}`;
  document.title = `${title}: ${diagnosis.cause}`;
  return [
    h("nav", link({}, "← All incidents")),
    h(
      `section.head.${tone(latest)}`,
      h("div.line", h("span.badge", tone(latest)), h("span.quiet", place(alert)), h("span.quiet", lasted(latest))),
      h(
        "div.line",
        h("h1", title),
        h("code", diagnosis.cause),
        button("Silence…", () => askForSilence(latest)),
      ),
      h("p.summary", diagnosis.summary),
      facts(alert),
    ),
    silences.length > 0 && section("Silenced", h("ul.rows", silences.map(silenceRow))),
    diagnosis.evidence.length > 0 && section("Evidence", h("pre.evidence", highlighted(diagnosis))),
    change &&
      section(
        "What changed",
        h("p", `${change.summary}.`, change.rolledOutAt && h("span.quiet", " Rolled out ", moment(change.rolledOutAt))),
        change.differences.length > 0 && h("pre", change.differences.join("\n")),
      ),
    diagnosis.steps.length > 0 && section("Next steps", steps(diagnosis)),
    h("div.pair.even", section("Timeline", timeline(dossier)), section("Deliveries", deliveries(dossier))),
    section(
      "Earlier incidents of this workload",
      dossier.earlier.length ? incidentList(dossier.earlier) : h("p.quiet", "None on record."),
    ),
  ];
}

/** @param {Alert} alert */
function facts({ container, extent, replicas, incident, diagnosis: { runbook } }) {
  const more = extent.podCount - extent.pods.length;
  const old = replicas?.oldRevisionServing ? "; the old revision still serves" : "";
  const pairs = Object.entries({
    Impact: replicas && `${replicas.ready} of ${count(replicas.desired, "replica")} ready${old}`,
    Container: container + (extent.exitCode === undefined ? "" : `, exit ${extent.exitCode}`),
    Image: extent.image,
    Pods: extent.pods.join(", ") + (more > 0 ? ` and ${more} more` : ""),
    Nodes: extent.nodes.join(", "),
    Runbook:
      runbook && /^https?:\/\//i.test(runbook) ? element("a", { href: runbook, rel: "noreferrer" }, runbook) : runbook,
    Incident: incident,
  });
  return h(
    "dl",
    pairs.map(([name, value]) => value && h("div", h("dt", name), h("dd", value))),
  );
}

/** Marks what the rule took from the evidence, and the words of failure. @param {Diagnosis} diagnosis */
function highlighted({ evidence, facts }) {
  const found = Object.values(facts)
    .filter((value) => value.length > 2)
    .sort((a, b) => b.length - a.length)
    .map((value) => value.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  const marked = new RegExp(
    `(${[...found, "\\b(?:error|fatal|panic|failed|denied|refused|forbidden|not found|OOMKilled)\\b"].join("|")})`,
    "i",
  );
  return evidence
    .join("\n")
    .split(marked)
    .map((text, i) => (i % 2 ? h("mark", text) : text));
}

/** @param {Diagnosis} diagnosis */
function steps(diagnosis) {
  const command = (/** @type {string} */ text) =>
    h(
      "div.command",
      h("pre", text),
      button("Copy", (pressed) => copy(pressed, text), `Copy ${text}`),
    );
  return h(
    "ol.steps",
    diagnosis.steps.map((step) => h("li", h("p", step.text), step.commands.map(command))),
  );
}

/**
 * Browsers offer the clipboard only over HTTPS and on loopback; elsewhere the selection is copied.
 * @type {(pressed: HTMLElement, text: string) => Promise<void>}
 */
async function copy(pressed, text) {
  getSelection()?.selectAllChildren(/** @type {Element} */ (pressed.previousElementSibling));
  const copied = await navigator.clipboard?.writeText(text).then(
    () => true,
    () => false,
  );
  pressed.textContent = copied || document.execCommand("copy") ? "Copied" : "Selected";
}

/** @type {(time: string, what: string, detail: string, trouble?: boolean) => HTMLElement} */
const entry = (time, what, detail, trouble) =>
  h("li", h("div", h(trouble ? "b.problem" : "b", what), h("span", detail)), h("span.when", moment(time)));

/** @param {Dossier} dossier */
function timeline({ incident, alerts }) {
  const detail = (/** @type {Alert} */ { status, diagnosis, extent }) =>
    status === "firing" ? diagnosis.cause : extent.failures ? `after ${count(extent.failures, "failure")}` : "";
  const entries = alerts.map((alert) => entry(alert.time, WORDS[alert.reason] ?? alert.reason, detail(alert)));
  return h("ol.rows", entry(incident.startedAt, "First failure", ""), entries);
}

/** @param {Dossier} dossier */
function deliveries({ alerts, deliveries }) {
  const entries = deliveries.map(({ time, receiver, alert, outcome, reason }) => {
    const news = WORDS[alerts.find((it) => it.id === alert)?.reason ?? ""] ?? "Alert";
    const detail = `${news}: ${WORDS[outcome] ?? outcome}${reason ? ` (${reason})` : ""}`;
    return entry(time, receiver, detail, outcome === "refused" || outcome === "delayed");
  });
  return entries.length ? h("ol.rows", entries) : h("p.quiet", "No receiver has taken up this incident.");
}
