apiVersion: v2
name: hostname-operator
description: Turns an Akash provider's ProviderHosts into Ingresses and HTTPRoutes. It is installed beside the chart akash-hostname-operator.
type: application
version: 0.2.0
appVersion: 0.2.0
kubeVersion: ">=1.29.0-0"
