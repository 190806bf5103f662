image: {repository: stock/provider, tag: "0.16.2"}
gatewayApi: {enabled: true, gatewayName: akash-gateway, gatewayNamespace: akash-gateway, implementation: nginx}
# Akash's chart has no such values. The tests set them to imitate provider v0.17, and to run in a restricted namespace.
global: {unsetFlags: [], rules: [], restricted: false}
