# Read from a cluster in which d208999 ran, without managedFields and resourceVersion. Do not edit.
apiVersion: gateway.envoyproxy.io/v1alpha1
kind: BackendTrafficPolicy
metadata:
  annotations:
    akash.network/route-name: cors.envoy.released.test
  creationTimestamp: '2027-01-02T13:11:02Z'
  generation: 1
  labels:
    akash.network: 'true'
    akash.network/lease.id.dseq: '5100009'
    akash.network/lease.id.gseq: '1'
    akash.network/lease.id.oseq: '1'
    akash.network/lease.id.owner: akash15745vczur53teyxl4k05u250tfvp0lvdcfqx27
    akash.network/lease.id.provider: akash1xmz9es9ay9ln9x2m3q8dlu0alxf0ltce7ykjfx
    akash.network/route-hash: a703135d4a1277ac
  name: cors.envoy.released.test
  namespace: 6497r8mlg8sm1bqrs1769puc97npitde76vsro491s22i
  ownerReferences:
  - apiVersion: gateway.networking.k8s.io/v1
    controller: true
    kind: HTTPRoute
    name: cors.envoy.released.test
    uid: 99090591-52be-484e-a9d8-0a16ae2b1253
  uid: e108c5b8-f5cf-4397-9cc8-4db392fabb44
spec:
  retry:
    numRetries: 9
    retryOn:
      triggers:
      - connect-failure
      - reset-before-request
  targetRefs:
  - group: gateway.networking.k8s.io
    kind: HTTPRoute
    name: cors.envoy.released.test
  timeout:
    http:
      streamIdleTimeout: 2m
    tcp:
      connectTimeout: 1m
status:
  ancestors:
  - ancestorRef:
      group: gateway.networking.k8s.io
      kind: Gateway
      name: released-envoy
      namespace: akash-gateway
    conditions:
    - lastTransitionTime: '2027-01-02T13:11:03Z'
      message: Policy has been accepted.
      observedGeneration: 1
      reason: Accepted
      status: 'True'
      type: Accepted
    controllerName: gateway.envoyproxy.io/gatewayclass-controller
---
apiVersion: gateway.envoyproxy.io/v1alpha1
kind: BackendTrafficPolicy
metadata:
  annotations:
    akash.network/route-name: cors.envoy.released.test
  creationTimestamp: '2027-01-02T13:11:02Z'
  generation: 1
  labels:
    akash.network: 'true'
    akash.network/lease.id.dseq: '5100009'
    akash.network/lease.id.gseq: '1'
    akash.network/lease.id.oseq: '1'
    akash.network/lease.id.owner: akash15745vczur53teyxl4k05u250tfvp0lvdcfqx27
    akash.network/lease.id.provider: akash1xmz9es9ay9ln9x2m3q8dlu0alxf0ltce7ykjfx
    akash.network/route-hash: a703135d4a1277ac
  name: cors.envoy.released.test-idempotent
  namespace: 6497r8mlg8sm1bqrs1769puc97npitde76vsro491s22i
  ownerReferences:
  - apiVersion: gateway.networking.k8s.io/v1
    controller: true
    kind: HTTPRoute
    name: cors.envoy.released.test
    uid: 99090591-52be-484e-a9d8-0a16ae2b1253
  uid: aa6c072d-8061-4e2f-9534-fb03d41702bf
spec:
  retry:
    numRetries: 9
    retryOn:
      triggers:
      - connect-failure
      - reset
  targetRefs:
  - group: gateway.networking.k8s.io
    kind: HTTPRoute
    name: cors.envoy.released.test
    sectionName: idempotent
  timeout:
    http:
      streamIdleTimeout: 2m
    tcp:
      connectTimeout: 1m
status:
  ancestors:
  - ancestorRef:
      group: gateway.networking.k8s.io
      kind: Gateway
      name: released-envoy
      namespace: akash-gateway
    conditions:
    - lastTransitionTime: '2027-01-02T13:11:03Z'
      message: Policy has been accepted.
      observedGeneration: 1
      reason: Accepted
      status: 'True'
      type: Accepted
    controllerName: gateway.envoyproxy.io/gatewayclass-controller
---
apiVersion: gateway.envoyproxy.io/v1alpha1
kind: BackendTrafficPolicy
metadata:
  annotations:
    akash.network/route-name: unset.tls.released.test
  creationTimestamp: '2027-01-02T13:11:03Z'
  generation: 1
  labels:
    akash.network: 'true'
    akash.network/lease.id.dseq: '5100013'
    akash.network/lease.id.gseq: '1'
    akash.network/lease.id.oseq: '1'
    akash.network/lease.id.owner: akash15745vczur53teyxl4k05u250tfvp0lvdcfqx27
    akash.network/lease.id.provider: akash1xmz9es9ay9ln9x2m3q8dlu0alxf0ltce7ykjfx
    akash.network/route-hash: cb3900fef55f7a27
  name: unset.tls.released.test
  namespace: 7obaiu96bshthua0ccb76u46j45m9109okjqaa1ct99ik
  ownerReferences:
  - apiVersion: gateway.networking.k8s.io/v1
    controller: true
    kind: HTTPRoute
    name: unset.tls.released.test
    uid: 5350140b-ce27-4b11-9aae-879901e9c59b
  uid: 36c25293-bd47-4a54-8e02-b7a12f4b8c03
spec:
  retry:
    numRetries: 9
    retryOn:
      triggers:
      - connect-failure
      - reset-before-request
  targetRefs:
  - group: gateway.networking.k8s.io
    kind: HTTPRoute
    name: unset.tls.released.test
  timeout:
    http:
      streamIdleTimeout: 1m30s
    tcp:
      connectTimeout: 1m
status:
  ancestors:
  - ancestorRef:
      group: gateway.networking.k8s.io
      kind: Gateway
      name: released-envoy
      namespace: akash-gateway
    conditions:
    - lastTransitionTime: '2027-01-02T13:11:04Z'
      message: Policy has been accepted.
      observedGeneration: 1
      reason: Accepted
      status: 'True'
      type: Accepted
    controllerName: gateway.envoyproxy.io/gatewayclass-controller
---
apiVersion: gateway.envoyproxy.io/v1alpha1
kind: BackendTrafficPolicy
metadata:
  annotations:
    akash.network/route-name: unset.tls.released.test
  creationTimestamp: '2027-01-02T13:11:04Z'
  generation: 1
  labels:
    akash.network: 'true'
    akash.network/lease.id.dseq: '5100013'
    akash.network/lease.id.gseq: '1'
    akash.network/lease.id.oseq: '1'
    akash.network/lease.id.owner: akash15745vczur53teyxl4k05u250tfvp0lvdcfqx27
    akash.network/lease.id.provider: akash1xmz9es9ay9ln9x2m3q8dlu0alxf0ltce7ykjfx
    akash.network/route-hash: cb3900fef55f7a27
  name: unset.tls.released.test-idempotent
  namespace: 7obaiu96bshthua0ccb76u46j45m9109okjqaa1ct99ik
  ownerReferences:
  - apiVersion: gateway.networking.k8s.io/v1
    controller: true
    kind: HTTPRoute
    name: unset.tls.released.test
    uid: 5350140b-ce27-4b11-9aae-879901e9c59b
  uid: d33ce019-becd-4898-b05a-005da67201ce
spec:
  retry:
    numRetries: 9
    retryOn:
      triggers:
      - connect-failure
      - reset
  targetRefs:
  - group: gateway.networking.k8s.io
    kind: HTTPRoute
    name: unset.tls.released.test
    sectionName: idempotent
  timeout:
    http:
      streamIdleTimeout: 1m30s
    tcp:
      connectTimeout: 1m
status:
  ancestors:
  - ancestorRef:
      group: gateway.networking.k8s.io
      kind: Gateway
      name: released-envoy
      namespace: akash-gateway
    conditions:
    - lastTransitionTime: '2027-01-02T13:11:04Z'
      message: Policy has been accepted.
      observedGeneration: 1
      reason: Accepted
      status: 'True'
      type: Accepted
    controllerName: gateway.envoyproxy.io/gatewayclass-controller
---
apiVersion: gateway.envoyproxy.io/v1alpha1
kind: BackendTrafficPolicy
metadata:
  annotations:
    akash.network/route-name: envoy.released.test
  creationTimestamp: '2027-01-02T13:11:02Z'
  generation: 1
  labels:
    akash.network: 'true'
    akash.network/lease.id.dseq: '5100007'
    akash.network/lease.id.gseq: '1'
    akash.network/lease.id.oseq: '1'
    akash.network/lease.id.owner: akash15745vczur53teyxl4k05u250tfvp0lvdcfqx27
    akash.network/lease.id.provider: akash1xmz9es9ay9ln9x2m3q8dlu0alxf0ltce7ykjfx
    akash.network/route-hash: 2a09c82c488852cd
  name: envoy.released.test
  namespace: p3grejjoakolgenkahvtn4qgvcph16g8j824od9c2m5c6
  ownerReferences:
  - apiVersion: gateway.networking.k8s.io/v1
    controller: true
    kind: HTTPRoute
    name: envoy.released.test
    uid: cf95a9f8-de27-4c3b-aa57-5a9d63df8926
  uid: 29f68d3c-213d-466b-96ef-a3e49c01bff5
spec:
  retry:
    numRetries: 9
    retryOn:
      triggers:
      - connect-failure
      - reset-before-request
  targetRefs:
  - group: gateway.networking.k8s.io
    kind: HTTPRoute
    name: envoy.released.test
  timeout:
    http:
      streamIdleTimeout: 1m30s
    tcp:
      connectTimeout: 1m
status:
  ancestors:
  - ancestorRef:
      group: gateway.networking.k8s.io
      kind: Gateway
      name: released-envoy
      namespace: akash-gateway
    conditions:
    - lastTransitionTime: '2027-01-02T13:11:02Z'
      message: Policy has been accepted.
      observedGeneration: 1
      reason: Accepted
      status: 'True'
      type: Accepted
    controllerName: gateway.envoyproxy.io/gatewayclass-controller
---
apiVersion: gateway.envoyproxy.io/v1alpha1
kind: BackendTrafficPolicy
metadata:
  annotations:
    akash.network/route-name: envoy.released.test
  creationTimestamp: '2027-01-02T13:11:02Z'
  generation: 1
  labels:
    akash.network: 'true'
    akash.network/lease.id.dseq: '5100007'
    akash.network/lease.id.gseq: '1'
    akash.network/lease.id.oseq: '1'
    akash.network/lease.id.owner: akash15745vczur53teyxl4k05u250tfvp0lvdcfqx27
    akash.network/lease.id.provider: akash1xmz9es9ay9ln9x2m3q8dlu0alxf0ltce7ykjfx
    akash.network/route-hash: 2a09c82c488852cd
  name: envoy.released.test-idempotent
  namespace: p3grejjoakolgenkahvtn4qgvcph16g8j824od9c2m5c6
  ownerReferences:
  - apiVersion: gateway.networking.k8s.io/v1
    controller: true
    kind: HTTPRoute
    name: envoy.released.test
    uid: cf95a9f8-de27-4c3b-aa57-5a9d63df8926
  uid: c5069b4a-e2fb-4df3-893a-5b5da8dc0713
spec:
  retry:
    numRetries: 9
    retryOn:
      triggers:
      - connect-failure
      - reset
  targetRefs:
  - group: gateway.networking.k8s.io
    kind: HTTPRoute
    name: envoy.released.test
    sectionName: idempotent
  timeout:
    http:
      streamIdleTimeout: 1m30s
    tcp:
      connectTimeout: 1m
status:
  ancestors:
  - ancestorRef:
      group: gateway.networking.k8s.io
      kind: Gateway
      name: released-envoy
      namespace: akash-gateway
    conditions:
    - lastTransitionTime: '2027-01-02T13:11:02Z'
      message: Policy has been accepted.
      observedGeneration: 1
      reason: Accepted
      status: 'True'
      type: Accepted
    controllerName: gateway.envoyproxy.io/gatewayclass-controller
---
apiVersion: gateway.envoyproxy.io/v1alpha1
kind: BackendTrafficPolicy
metadata:
  annotations:
    akash.network/route-name: office.envoy.released.test
  creationTimestamp: '2027-01-02T13:11:02Z'
  generation: 1
  labels:
    akash.network: 'true'
    akash.network/lease.id.dseq: '5100008'
    akash.network/lease.id.gseq: '1'
    akash.network/lease.id.oseq: '1'
    akash.network/lease.id.owner: akash15745vczur53teyxl4k05u250tfvp0lvdcfqx27
    akash.network/lease.id.provider: akash1xmz9es9ay9ln9x2m3q8dlu0alxf0ltce7ykjfx
    akash.network/route-hash: 77780b00e43939f0
  name: office.envoy.released.test
  namespace: q1ua5imkls6oeh0b5kglvc5tv61spk43i2mb77qea4m9e
  ownerReferences:
  - apiVersion: gateway.networking.k8s.io/v1
    controller: true
    kind: HTTPRoute
    name: office.envoy.released.test
    uid: 7eb9531a-cf53-454b-9e59-d7e5bc7782a1
  uid: f7354286-2463-4809-a602-a15b888b8881
spec:
  retry:
    numRetries: 9
    retryOn:
      triggers:
      - connect-failure
      - reset-before-request
  targetRefs:
  - group: gateway.networking.k8s.io
    kind: HTTPRoute
    name: office.envoy.released.test
  timeout:
    http:
      streamIdleTimeout: 1m30s
    tcp:
      connectTimeout: 1m
status:
  ancestors:
  - ancestorRef:
      group: gateway.networking.k8s.io
      kind: Gateway
      name: released-envoy
      namespace: akash-gateway
    conditions:
    - lastTransitionTime: '2027-01-02T13:11:02Z'
      message: Policy has been accepted.
      observedGeneration: 1
      reason: Accepted
      status: 'True'
      type: Accepted
    controllerName: gateway.envoyproxy.io/gatewayclass-controller
---
apiVersion: gateway.envoyproxy.io/v1alpha1
kind: BackendTrafficPolicy
metadata:
  annotations:
    akash.network/route-name: office.envoy.released.test
  creationTimestamp: '2027-01-02T13:11:02Z'
  generation: 1
  labels:
    akash.network: 'true'
    akash.network/lease.id.dseq: '5100008'
    akash.network/lease.id.gseq: '1'
    akash.network/lease.id.oseq: '1'
    akash.network/lease.id.owner: akash15745vczur53teyxl4k05u250tfvp0lvdcfqx27
    akash.network/lease.id.provider: akash1xmz9es9ay9ln9x2m3q8dlu0alxf0ltce7ykjfx
    akash.network/route-hash: 77780b00e43939f0
  name: office.envoy.released.test-idempotent
  namespace: q1ua5imkls6oeh0b5kglvc5tv61spk43i2mb77qea4m9e
  ownerReferences:
  - apiVersion: gateway.networking.k8s.io/v1
    controller: true
    kind: HTTPRoute
    name: office.envoy.released.test
    uid: 7eb9531a-cf53-454b-9e59-d7e5bc7782a1
  uid: c124428f-0c8c-4a56-8a21-edb93bb7dcde
spec:
  retry:
    numRetries: 9
    retryOn:
      triggers:
      - connect-failure
      - reset
  targetRefs:
  - group: gateway.networking.k8s.io
    kind: HTTPRoute
    name: office.envoy.released.test
    sectionName: idempotent
  timeout:
    http:
      streamIdleTimeout: 1m30s
    tcp:
      connectTimeout: 1m
status:
  ancestors:
  - ancestorRef:
      group: gateway.networking.k8s.io
      kind: Gateway
      name: released-envoy
      namespace: akash-gateway
    conditions:
    - lastTransitionTime: '2027-01-02T13:11:02Z'
      message: Policy has been accepted.
      observedGeneration: 1
      reason: Accepted
      status: 'True'
      type: Accepted
    controllerName: gateway.envoyproxy.io/gatewayclass-controller
---
apiVersion: gateway.envoyproxy.io/v1alpha1
kind: BackendTrafficPolicy
metadata:
  annotations:
    akash.network/route-name: gateway.tls.released.test
  creationTimestamp: '2027-01-02T13:11:04Z'
  generation: 1
  labels:
    akash.network: 'true'
    akash.network/lease.id.dseq: '5100014'
    akash.network/lease.id.gseq: '1'
    akash.network/lease.id.oseq: '1'
    akash.network/lease.id.owner: akash15745vczur53teyxl4k05u250tfvp0lvdcfqx27
    akash.network/lease.id.provider: akash1xmz9es9ay9ln9x2m3q8dlu0alxf0ltce7ykjfx
    akash.network/route-hash: fe0c6e57dcbc0f62
  name: gateway.tls.released.test
  namespace: sph05tcoggb8u4coctmsunj5q4otu83krd3rofj1kspi6
  ownerReferences:
  - apiVersion: gateway.networking.k8s.io/v1
    controller: true
    kind: HTTPRoute
    name: gateway.tls.released.test
    uid: c89b8cca-0c1c-4dd9-9ac0-3b731e0d7b37
  uid: 2e87877d-1592-4045-831c-ec954b61af6e
spec:
  retry:
    numRetries: 9
    retryOn:
      triggers:
      - connect-failure
      - reset-before-request
  targetRefs:
  - group: gateway.networking.k8s.io
    kind: HTTPRoute
    name: gateway.tls.released.test
  timeout:
    http:
      streamIdleTimeout: 1m30s
    tcp:
      connectTimeout: 1m
status:
  ancestors:
  - ancestorRef:
      group: gateway.networking.k8s.io
      kind: Gateway
      name: released-envoy
      namespace: akash-gateway
    conditions:
    - lastTransitionTime: '2027-01-02T13:11:04Z'
      message: Policy has been accepted.
      observedGeneration: 1
      reason: Accepted
      status: 'True'
      type: Accepted
    controllerName: gateway.envoyproxy.io/gatewayclass-controller
---
apiVersion: gateway.envoyproxy.io/v1alpha1
kind: BackendTrafficPolicy
metadata:
  annotations:
    akash.network/route-name: gateway.tls.released.test
  creationTimestamp: '2027-01-02T13:11:04Z'
  generation: 1
  labels:
    akash.network: 'true'
    akash.network/lease.id.dseq: '5100014'
    akash.network/lease.id.gseq: '1'
    akash.network/lease.id.oseq: '1'
    akash.network/lease.id.owner: akash15745vczur53teyxl4k05u250tfvp0lvdcfqx27
    akash.network/lease.id.provider: akash1xmz9es9ay9ln9x2m3q8dlu0alxf0ltce7ykjfx
    akash.network/route-hash: fe0c6e57dcbc0f62
  name: gateway.tls.released.test-idempotent
  namespace: sph05tcoggb8u4coctmsunj5q4otu83krd3rofj1kspi6
  ownerReferences:
  - apiVersion: gateway.networking.k8s.io/v1
    controller: true
    kind: HTTPRoute
    name: gateway.tls.released.test
    uid: c89b8cca-0c1c-4dd9-9ac0-3b731e0d7b37
  uid: 4d1af7b9-2340-47ab-9f66-95f03e4f5644
spec:
  retry:
    numRetries: 9
    retryOn:
      triggers:
      - connect-failure
      - reset
  targetRefs:
  - group: gateway.networking.k8s.io
    kind: HTTPRoute
    name: gateway.tls.released.test
    sectionName: idempotent
  timeout:
    http:
      streamIdleTimeout: 1m30s
    tcp:
      connectTimeout: 1m
status:
  ancestors:
  - ancestorRef:
      group: gateway.networking.k8s.io
      kind: Gateway
      name: released-envoy
      namespace: akash-gateway
    conditions:
    - lastTransitionTime: '2027-01-02T13:11:04Z'
      message: Policy has been accepted.
      observedGeneration: 1
      reason: Accepted
      status: 'True'
      type: Accepted
    controllerName: gateway.envoyproxy.io/gatewayclass-controller
