{{/* The pod template of a service or of the migration. */}}
{{- define "repertoire.pod" -}}
{{- $values := .root.Values }}
{{- $options := include "repertoire.options" . | fromYaml }}
{{- $env := include "repertoire.env" . | fromYaml }}
{{- $serves := ne .component "migrate" }}
{{- $grpcTls := and (eq .component "selector") $values.tls.grpcSecret }}
{{- $model := and (eq .component "selector") $values.embedding.enabled $values.embedding.volume -}}
metadata:
  labels:
    {{- merge (include "repertoire.selectorLabels" . | fromYaml) $options.podLabels | toYaml | nindent 4 }}
  {{- $scraping := dict "prometheus.io/scrape" "true" "prometheus.io/port" (toString $values.ports.admin) }}
  annotations:
    {{- merge (deepCopy $options.podAnnotations) (ternary $scraping dict $serves) | toYaml | nindent 4 }}
spec:
  automountServiceAccountToken: false
  # A Service named repertoire-http would otherwise set REPERTOIRE_HTTP_PORT.
  enableServiceLinks: false
  securityContext: {{ toJson $options.podSecurityContext }}
  {{- range $field := list "serviceAccountName" "nodeSelector" "tolerations" "affinity" }}
  {{- with get $options $field }}
  {{ $field }}: {{ toJson . }}
  {{- end }}
  {{- end }}
  {{- with $values.image.pullSecrets }}
  imagePullSecrets:
    {{- range . }}
    - name: {{ quote . }}
    {{- end }}
  {{- end }}
  {{- if $serves }}
  # After its delay, a service has 25 s to finish its calls.
  terminationGracePeriodSeconds: {{ add 30 (int $env.REPERTOIRE_DRAIN_DELAY_SECONDS) }}
  topologySpreadConstraints:
    - topologyKey: kubernetes.io/hostname
      maxSkew: 1
      whenUnsatisfiable: ScheduleAnyway
      labelSelector:
        matchLabels:
          {{- include "repertoire.selectorLabels" . | nindent 10 }}
  {{- else }}
  restartPolicy: Never
  {{- end }}
  containers:
    - name: {{ .component }}
      image: {{ printf "%s:%s" $values.image.repository ($values.image.tag | default .root.Chart.AppVersion) | quote }}
      imagePullPolicy: {{ $values.image.pullPolicy }}
      workingDir: /app
      command: [node, dist/cli/main.js]
      args: {{ ternary (list "serve" .component) (list "migrate") $serves | toJson }}
      env:
        {{- range $name, $value := $env }}
        - name: {{ $name }}
          {{- if kindIs "map" $value }}
          valueFrom: {{ toJson $value }}
          {{- else }}
          {{- /* Through JSON, because Helm would print a large number as 1e+06. */}}
          value: {{ ternary $value (toJson $value) (kindIs "string" $value) | quote }}
          {{- end }}
        {{- end }}
      {{- if $serves }}
      ports:
        - { name: admin, containerPort: {{ $values.ports.admin }} }
        {{- if eq .component "ingest" }}
        - { name: http, containerPort: {{ $values.ports.http }} }
        {{- else if eq .component "selector" }}
        - { name: grpc, containerPort: {{ $values.ports.grpc }} }
        {{- end }}
      # Not /readyz: a service that waits for its servers must not be restarted for it.
      startupProbe:
        httpGet: { path: /healthz, port: admin }
        periodSeconds: 2
        timeoutSeconds: 2
        failureThreshold: 60
      livenessProbe:
        httpGet: { path: /healthz, port: admin }
        timeoutSeconds: 5
        failureThreshold: 6
      readinessProbe:
        httpGet: { path: /readyz, port: admin }
        periodSeconds: 3
        timeoutSeconds: 3
      {{- end }}
      resources: {{ toJson $options.resources }}
      securityContext:
        readOnlyRootFilesystem: true
        allowPrivilegeEscalation: false
        capabilities: { drop: [ALL] }
      volumeMounts:
        - { name: tmp, mountPath: /tmp }
        {{- if $values.tls.caSecret }}
        - { name: ca, mountPath: /etc/repertoire/ca, readOnly: true }
        {{- end }}
        {{- if $grpcTls }}
        - { name: grpc, mountPath: /etc/repertoire/grpc, readOnly: true }
        {{- end }}
        {{- if $model }}
        - { name: model, mountPath: /models, readOnly: true }
        {{- end }}
  volumes:
    - { name: tmp, emptyDir: { sizeLimit: 1Gi } }
    {{- with $values.tls.caSecret }}
    # The certificate alone: such a Secret often holds a private key too.
    - name: ca
      secret: { secretName: {{ quote . }}, items: [{ key: ca.crt, path: ca.crt }] }
    {{- end }}
    {{- with $grpcTls }}
    - { name: grpc, secret: { secretName: {{ quote . }} } }
    {{- end }}
    {{- with $model }}
    - {{ merge (dict "name" "model") . | toJson }}
    {{- end }}
{{- end }}
