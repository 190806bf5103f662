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
