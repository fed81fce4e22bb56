# Whoever has this key can run code on every client. Keep it out of logs and version control.
apiVersion: v1
kind: Secret
metadata:
  name: @name@-key
  namespace: @namespace@
  labels: {app.kubernetes.io/instance: "@name@"}
data:
  behest.key: @key@
