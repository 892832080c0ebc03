apiVersion: v1
kind: List
items:
- kind: Pod
  metadata: {name: db-0, namespace: shop, uid: a, ownerReferences: [{kind: StatefulSet, name: db, uid: b, controller: true}]}
  spec: {containers: [{name: db, image: "example.org/db:1", resources: {limits: {memory: 64Mi}}}]}
  status:
    phase: Running
    startTime: "2026-12-25T11:00:00Z"
    containerStatuses:
    - name: db
      restartCount: 4
      state: {waiting: {reason: CrashLoopBackOff, message: back-off 1m20s restarting}}
      lastState: {terminated: {exitCode: 137, reason: OOMKilled, startedAt: "2026-12-25T11:58:00Z", finishedAt: "2026-12-25T11:59:00Z"}}
