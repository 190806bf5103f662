# Read from a cluster in which d208999 ran, without managedFields and resourceVersion. Do not edit.
apiVersion: hostname.akash.network/v1alpha1
kind: HostnamePolicy
metadata:
  creationTimestamp: '2027-01-02T13:11:07Z'
  generation: 1
  name: abuse
  namespace: released
  uid: 5e45f2ab-35a4-4195-ae6b-aac5c14a57bb
spec:
  block:
    by: kim
    reason: Phishing report 77
  hostnames:
  - blocked.released.test
status:
  conditions:
  - lastTransitionTime: '2027-01-02T13:11:07Z'
    message: The spec is valid.
    observedGeneration: 1
    reason: Accepted
    status: 'True'
    type: Accepted
  - lastTransitionTime: '2027-01-02T13:11:07Z'
    message: Its values are in force, except where a block or another policy takes precedence.
    observedGeneration: 1
    reason: Enforced
    status: 'True'
    type: Enforced
  hostnames: 1
---
apiVersion: hostname.akash.network/v1alpha1
kind: HostnamePolicy
metadata:
  creationTimestamp: '2027-01-02T13:11:01Z'
  generation: 1
  name: cors
  namespace: released
  uid: 0308ac2b-5581-4f3a-927c-6c14a058128c
spec:
  cors:
    allowCredentials: true
    allowOrigins:
    - https://app.example.com
  hostnames:
  - cors.released.test
  - cors.envoy.released.test
  options:
    read_timeout: 120000
status:
  conditions:
  - lastTransitionTime: '2027-01-02T13:11:01Z'
    message: The spec is valid.
    observedGeneration: 1
    reason: Accepted
    status: 'True'
    type: Accepted
  - lastTransitionTime: '2027-01-02T13:11:03Z'
    message: Its values are in force, except where a block or another policy takes precedence.
    observedGeneration: 1
    reason: Enforced
    status: 'True'
    type: Enforced
  hostnames: 2
---
apiVersion: hostname.akash.network/v1alpha1
kind: HostnamePolicy
metadata:
  creationTimestamp: '2027-01-02T13:11:01Z'
  generation: 1
  name: office
  namespace: released
  uid: 04b193b3-fa87-4aa5-9514-ecf14a506463
spec:
  allowFrom:
  - 203.0.113.0/24
  - 2001:db8::/32
  hostnames:
  - office.released.test
  - office.envoy.released.test
status:
  conditions:
  - lastTransitionTime: '2027-01-02T13:11:01Z'
    message: The spec is valid.
    observedGeneration: 1
    reason: Accepted
    status: 'True'
    type: Accepted
  - lastTransitionTime: '2027-01-02T13:11:03Z'
    message: Its values are in force, except where a block or another policy takes precedence.
    observedGeneration: 1
    reason: Enforced
    status: 'True'
    type: Enforced
  hostnames: 2
