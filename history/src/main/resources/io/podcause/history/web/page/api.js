/**
 * @typedef {{text: string, commands: string[]}} Step
 * @typedef {{cause: string, summary: string, evidence: string[], steps: Step[], facts: Record<string, string>,
 *   runbook?: string}} Diagnosis
 * @typedef {{id: string, incident: string, status: string, reason: string, time: string, startedAt: string,
 *   severity: string, cluster: string, namespace: string, workload: {kind: string, name: string}, container: string,
 *   diagnosis: Diagnosis,
 *   extent: {pods: string[], podCount: number, nodes: string[], image: string, exitCode?: number, failures: number},
 *   replicas?: {ready: number, desired: number, oldRevisionServing: boolean},
 *   change?: {summary: string, differences: string[], rolledOutAt?: string}}} Alert
 * @typedef {{time: string, receiver: string, alert: string, outcome: string, reason: string}} Receipt
 * @typedef {{incident: Alert, alerts: Alert[], deliveries: Receipt[], earlier: Alert[]}} Dossier
 * @typedef {{incidents: Alert[], next?: string}} Page
 * @typedef {{incidents: number, open: number, complete: boolean, causes: string[], stepSeconds: number,
 *   buckets: {start: string, causes: Record<string, number>}[],
 *   workloads: {cluster: string, namespace: string, workload: string, incidents: number}[]}} Summary
 * @typedef {Record<string, string[] | Record<string, string>>} Match
 * @typedef {{id: string, match: Match, author: string, reason: string, expiresAt: string}} Silence
 * @typedef {{catchingUp: boolean, behind: number, problem?: string,
 *   clusters: {name: string, lastHeartbeat: string, silent: boolean}[]}} Status
 */

/**
 * The address is relative, for a proxy that serves podcause under a path, and has no login, which fetch refuses.
 * @template T
 * @param {string} path
 * @param {{method?: string, query?: Record<string, string>, body?: object}} options
 * @returns {Promise<T>}
 */
export async function call(path, { method = "GET", query = {}, body } = {}) {
  const url = new URL(`api/v1/${path}?${new URLSearchParams(query)}`, location.origin + location.pathname);
  const response = await fetch(url, {
    method,
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(15000),
  }).catch(() => Promise.reject(new Error("podcause does not answer, so what is shown may be out of date.")));
  const answer = await response.json().catch(() => undefined);
  if (!response.ok || !answer) throw new Error(answer?.error?.message ?? `HTTP ${response.status}, not from podcause.`);
  return answer;
}
