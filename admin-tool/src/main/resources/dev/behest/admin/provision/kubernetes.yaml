apiVersion: v1
kind: Service
metadata:
  name: @name@-server
  namespace: @namespace@
  labels: {app.kubernetes.io/instance: "@name@"}
spec:
  selector: {app.kubernetes.io/name: @name@-server}
  ports:
    - {name: behest, port: @port@, targetPort: behest}
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: @name@-server
  namespace: @namespace@
  labels: {app.kubernetes.io/instance: "@name@"}
spec:
  replicas: 1
  serviceName: @name@-server
  selector:
    matchLabels: {app.kubernetes.io/name: @name@-server}
  template:
    metadata:
      labels: {app.kubernetes.io/name: @name@-server, app.kubernetes.io/instance: "@name@"}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        fsGroup: 10001
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: server
          image: @image@
          args: [server, --bind=0.0.0.0, --port=@port@, -J-Xmx1g]
          ports:
            - {name: behest, containerPort: @port@}
          # It listens only once its store is open, which after an upgrade may take a while.
          startupProbe:
            tcpSocket: {port: behest}
            periodSeconds: 2
            failureThreshold: 300
          readinessProbe:
            tcpSocket: {port: behest}
          livenessProbe:
            tcpSocket: {port: behest}
            failureThreshold: 6
          resources:
            requests: {cpu: 1, memory: 2Gi}
            limits: {memory: 2Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: home, mountPath: /var/lib/behest}
            - {name: key, mountPath: /var/lib/behest/behest.key, subPath: behest.key, readOnly: true}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - {name: key, secret: {secretName: @name@-key, defaultMode: 288}} # 0440
        - {name: tmp, emptyDir: {}}
  volumeClaimTemplates:
    - metadata:
        name: home
      spec:
        accessModes: [ReadWriteOnce]
        storageClassName: @storageClass@
        resources:
          requests: {storage: @storage@Mi}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: @name@-client
  namespace: @namespace@
  labels: {app.kubernetes.io/instance: "@name@"}
spec:
  replicas: @clients@
  selector:
    matchLabels: {app.kubernetes.io/name: @name@-client}
  template:
    metadata:
      labels: {app.kubernetes.io/name: @name@-client, app.kubernetes.io/instance: "@name@"}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        fsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      containers:
        # It needs no probe: it replaces its own worker, and exits if it cannot join.
        - name: client
          image: @image@
          args: @arguments@
          resources:
            requests: {cpu: @cpus@, memory: @memory@Mi}
            limits:
              memory: @memory@Mi
              nvidia.com/gpu: @gpus@
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: home, mountPath: /var/lib/behest}
            - {name: key, mountPath: /var/lib/behest/behest.key, subPath: behest.key, readOnly: true}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - {name: home, emptyDir: {}}
        - {name: key, secret: {secretName: @name@-key, defaultMode: 288}} # 0440
        - {name: tmp, emptyDir: {}}
