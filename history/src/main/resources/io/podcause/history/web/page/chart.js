import { count, element, h, link, moment, section, span } from "./dom.js";

/** As many as the style sheet has colours; the other causes share a grey. */
const NAMED = 6;

/**
 * Stacked bars of when incidents began, by cause. Each bar and each cause leads to its incidents.
 * @type {(summary: import("./api.js").Summary, filters: Record<string, string>) => HTMLElement}
 */
export function chart(summary, filters) {
  const named = summary.causes.slice(0, NAMED);
  const totals = summary.buckets.map((bucket) => Object.values(bucket.causes).reduce((a, b) => a + b, 0));
  const highest = Math.max(1, ...totals);
  const step = summary.stepSeconds * 1000;

  const bars = summary.buckets.map(({ start, causes }, i) => {
    if (!totals[i]) return h("span");
    const heights = named.map((cause) => causes[cause] ?? 0);
    const parts = [...heights, totals[i] - heights.reduce((a, b) => a + b, 0)].map((height, colour) => {
      const part = h(`i.colour${colour}`);
      part.style.height = `${(100 * height) / highest}%`;
      return height > 0 && part;
    });
    const bar = link({ ...filters, since: start, until: new Date(Date.parse(start) + step).toISOString() }, ...parts);
    const lines = Object.entries(causes).map(([cause, number]) => `${number} ${cause}`);
    bar.title = [new Date(start).toLocaleString(), ...lines].join("\n");
    // Sixty more stops would bury the list for a keyboard; the time filters do the same.
    bar.tabIndex = -1;
    return bar;
  });

  const legend = named.map((cause, colour) => h("li", h(`i.colour${colour}`), link({ ...filters, cause }, cause)));
  if (summary.causes.length > NAMED) legend.push(h("li", h(`i.colour${NAMED}`), "other"));
  const all = `${summary.complete ? "" : "The newest "}${count(summary.incidents, "incident")}`;
  const first = summary.buckets[0];
  const last = summary.buckets.at(-1);
  return section(
    "Incidents over time",
    h("p.quiet", `${all}. A bar spans ${span(step)}; the tallest holds ${highest}.`),
    element("div.bars", { role: "group", "aria-label": "When incidents began, by cause" }, bars),
    h("div.axis", first && moment(first.start, "short"), last && moment(last.start, "short")),
    h("ul.legend", legend),
  );
}
