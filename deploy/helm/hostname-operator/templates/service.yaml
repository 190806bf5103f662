{{- /* The Service belongs to Akash's release. Where there is none, the operator creates it for that release to adopt. */ -}}
{{- if include "underAkashsName" . }}
apiVersion: v1
kind: Service
metadata:
  {{- include "metadata" . | nindent 2 }}
spec:
  selector:
    {{- include "labels" . | nindent 4 }}
  ports:
    - name: rest
      port: 8080
      targetPort: rest
{{- end }}
