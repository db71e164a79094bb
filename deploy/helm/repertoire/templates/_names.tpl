{{/* Short enough for the longest suffix, -selector-headless, to fit in 63 characters. */}}
{{- define "repertoire.name" -}}
{{- ternary .Release.Name (printf "%s-repertoire" .Release.Name) (contains "repertoire" .Release.Name) | trunc 45 | trimSuffix "-" -}}
{{- end }}

{{/* The templates below take (dict "root" $ "component" NAME). */}}

{{- define "repertoire.selectorLabels" -}}
app.kubernetes.io/name: repertoire
app.kubernetes.io/instance: {{ .root.Release.Name | quote }}
app.kubernetes.io/component: {{ .component }}
{{- end }}

{{- define "repertoire.metadata" -}}
name: {{ include "repertoire.name" .root }}-{{ .component }}{{ .suffix }}
namespace: {{ .root.Release.Namespace | quote }}
labels:
  {{- include "repertoire.selectorLabels" . | nindent 2 }}
  app.kubernetes.io/version: {{ .root.Chart.AppVersion | quote }}
  app.kubernetes.io/managed-by: {{ .root.Release.Service }}
{{- end }}

{{/* `defaults`, with the service's own values on top. */}}
{{- define "repertoire.options" -}}
{{- mergeOverwrite (deepCopy .root.Values.defaults) (get .root.Values.services .component | default dict) | toYaml }}
{{- end }}
