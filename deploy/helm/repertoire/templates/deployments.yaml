{{- range $component := keys .Values.services | sortAlpha }}
{{- $it := dict "root" $ "component" $component }}
{{- $options := include "repertoire.options" $it | fromYaml }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "repertoire.metadata" $it | nindent 2 }}
spec:
  {{- if not $options.autoscaling.enabled }}
  replicas: {{ $options.replicas }}
  {{- end }}
  strategy:
    rollingUpdate: { maxUnavailable: 0, maxSurge: 25% }
  selector:
    matchLabels:
      {{- include "repertoire.selectorLabels" $it | nindent 6 }}
  template:
    {{- include "repertoire.pod" $it | nindent 4 }}
{{- if $options.autoscaling.enabled }}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  {{- include "repertoire.metadata" $it | nindent 2 }}
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: {{ include "repertoire.name" $ }}-{{ $component }} }
  minReplicas: {{ $options.autoscaling.minReplicas }}
  maxReplicas: {{ $options.autoscaling.maxReplicas }}
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: { type: Utilization, averageUtilization: {{ $options.autoscaling.cpuPercent }} }
{{- end }}
{{- if $options.disruptionBudget.enabled }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  {{- include "repertoire.metadata" $it | nindent 2 }}
spec:
  maxUnavailable: {{ $options.disruptionBudget.maxUnavailable }}
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      {{- include "repertoire.selectorLabels" $it | nindent 6 }}
{{- end }}
{{- end }}
