image: {repository: stock/provider, tag: "0.16.2"}
gatewayApi: {enabled: true, gatewayName: akash-gateway, gatewayNamespace: akash-gateway, implementation: nginx}
