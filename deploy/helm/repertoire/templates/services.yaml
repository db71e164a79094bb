{{- $ingest := dict "root" $ "component" "ingest" }}
apiVersion: v1
kind: Service
metadata:
  {{- include "repertoire.metadata" $ingest | nindent 2 }}
spec:
  selector:
    {{- include "repertoire.selectorLabels" $ingest | nindent 4 }}
  ports:
    - { name: http, port: {{ .Values.ports.http }}, targetPort: http, appProtocol: http }
{{- /* The headless one resolves to every replica, for clients that spread their own calls. */}}
{{- range $suffix := list "" "-headless" }}
{{- $selector := dict "root" $ "component" "selector" "suffix" $suffix }}
---
apiVersion: v1
kind: Service
metadata:
  {{- include "repertoire.metadata" $selector | nindent 2 }}
  annotations:
    traefik.ingress.kubernetes.io/service.serversscheme: {{ if $.Values.tls.grpcSecret }}https{{ else }}h2c{{ end }}
spec:
  {{- if $suffix }}
  clusterIP: None
  {{- end }}
  selector:
    {{- include "repertoire.selectorLabels" $selector | nindent 4 }}
  ports:
    - name: grpc
      port: {{ $.Values.ports.grpc }}
      targetPort: grpc
      appProtocol: {{ if $.Values.tls.grpcSecret }}https{{ else }}kubernetes.io/h2c{{ end }}
{{- end }}
