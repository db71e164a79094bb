{{- if .Values.migration.enabled }}
{{- $it := dict "root" $ "component" "migrate" }}
apiVersion: batch/v1
kind: Job
metadata:
  {{- include "repertoire.metadata" $it | nindent 2 }}
  annotations:
    helm.sh/hook: pre-install,pre-upgrade
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
spec:
  backoffLimit: 2
  activeDeadlineSeconds: {{ .Values.migration.timeoutSeconds }}
  template:
    {{- include "repertoire.pod" $it | nindent 4 }}
{{- end }}
