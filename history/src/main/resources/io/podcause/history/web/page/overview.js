import { call } from "./api.js";
import { chart } from "./chart.js";
import { age, count, h, link, moment, section, span } from "./dom.js";
import { silenceRow } from "./silence.js";

/** @import {Alert, Page, Silence, Summary} from "./api.js" */

/** @param {Record<string, string>} parameters */
export async function overview({ cursor = "", ...filters }) {
  const query = { ...filters, ...inOwnZone(filters, "since"), ...inOwnZone(filters, "until") };
  /** @type {[Page, Summary, {silences: Silence[]}]} */
  const [page, summary, { silences }] = await Promise.all([
    call("incidents", { query: { ...query, cursor } }),
    call("summary", { query }),
    call("silences"),
  ]);
  const open = page.incidents.filter((it) => it.status === "firing");
  const resolved = page.incidents.filter((it) => it.status !== "firing");
  const filtered = Object.keys(filters).length > 0;
  const calm = !cursor && filters.status !== "resolved";
  document.title = summary.open ? `(${summary.open}) podcause` : "podcause";
  return [
    (open.length > 0 || calm) &&
      section(
        `Open now: ${summary.open.toLocaleString("en")}`,
        open.length ? incidentList(open) : h("p.quiet", filtered ? "No open incident fits." : "No incident is open."),
      ),
    summary.incidents > 0 && h("div.pair", chart(summary, filters), workloads(summary, filters)),
    silences.length > 0 && section("Silences", h("ul.rows", silences.map(silenceRow))),
    resolved.length > 0 && section("Resolved", incidentList(resolved)),
    h("nav", cursor && link(filters, "← Newest"), page.next && link({ ...filters, cursor: page.next }, "Older →")),
  ];
}

/** @param {Alert[]} incidents */
export const incidentList = (incidents) => h("ul.incidents", incidents.map(incidentRow));

/** @param {{cluster: string, namespace: string}} alert */
export const place = (alert) => [alert.cluster, alert.namespace].filter(Boolean).join(" / ");

/** @param {Alert} alert */
export const tone = (alert) =>
  alert.status !== "firing" ? "resolved" : alert.severity === "critical" ? "critical" : "warning";

/** @param {Alert} alert */
export const lasted = (alert) =>
  alert.status === "firing"
    ? h("span", "for ", age(alert.startedAt))
    : h("span", `lasted ${span(Date.parse(alert.time) - Date.parse(alert.startedAt))}`);

/** @param {Alert} alert */
function incidentRow(alert) {
  return h(
    `li.${tone(alert)}`,
    h("span.badge", tone(alert)),
    h(
      "div",
      link({ incident: alert.incident }, `${alert.workload.kind} ${alert.workload.name}`),
      h("span.quiet", place(alert)),
      h("code", alert.diagnosis.cause),
      h("p", alert.diagnosis.summary),
    ),
    h("div.when", moment(alert.startedAt, "short"), lasted(alert)),
  );
}

/** @type {(summary: Summary, filters: Record<string, string>) => HTMLElement} */
function workloads(summary, filters) {
  const rows = summary.workloads.map(({ cluster, namespace, workload, incidents }) =>
    h(
      "li",
      h(
        "div",
        link({ ...filters, cluster, namespace, workload }, workload),
        h("span.quiet", place({ cluster, namespace })),
      ),
      h("span.number", count(incidents, "incident")),
    ),
  );
  return section("Workloads that fail most", h("ul.rows", rows.slice(0, 7)));
}

/**
 * The API reads a date with no offset as UTC, and the reader means it as the page shows times.
 * @type {(filters: Record<string, string>, name: string) => Record<string, string>}
 */
function inOwnZone(filters, name) {
  const [, day, time] = /^(\d{4}-\d\d-\d\d)(?:[ T](\d\d:\d\d(?::\d\d)?))?$/.exec(filters[name]?.trim() ?? "") ?? [];
  const date = new Date(`${day}T${time ?? (name === "until" ? "24:00" : "00:00")}`);
  return Number.isNaN(date.getTime()) ? {} : { [name]: date.toISOString() };
}
