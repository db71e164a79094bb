{{- /* ingress-nginx would refuse an import past 1 MB, and would speak HTTP/1.1 to the selector. */}}
{{- $annotations := dict
  "http" (dict "nginx.ingress.kubernetes.io/proxy-body-size" "64m")
  "grpc" (dict "nginx.ingress.kubernetes.io/backend-protocol" (ternary "GRPC" "GRPCS" (empty .Values.tls.grpcSecret))) }}
{{- range $protocol, $component := dict "http" "ingest" "grpc" "selector" }}
{{- $ingress := get $.Values.ingress $protocol }}
{{- if $ingress.enabled }}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  {{- include "repertoire.metadata" (dict "root" $ "component" $component) | nindent 2 }}
  annotations:
    {{- merge (deepCopy $ingress.annotations) (get $annotations $protocol) | toYaml | nindent 4 }}
spec:
  {{- with $ingress.className }}
  ingressClassName: {{ quote . }}
  {{- end }}
  # Always, because every call carries a key.
  tls:
    - hosts: [{{ quote $ingress.host }}]
      {{- with $ingress.tlsSecret }}
      secretName: {{ quote . }}
      {{- end }}
  rules:
    - host: {{ quote $ingress.host }}
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service:
                name: {{ include "repertoire.name" $ }}-{{ $component }}
                port: { name: {{ $protocol }} }
{{- end }}
{{- end }}
