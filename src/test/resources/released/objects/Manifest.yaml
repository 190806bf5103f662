# Read from a cluster in which a516801 ran, without managedFields and resourceVersion. Do not edit.
apiVersion: akash.network/v2beta2
kind: Manifest
metadata:
  creationTimestamp: '2026-12-26T09:14:08Z'
  generation: 1
  name: 9d3l5p66v3n5e8fadhmbko2iaove7njadf6haskhcv9a4
  namespace: released
  uid: 4e652956-67d9-4b0a-bbcd-57c08271b62e
spec:
  group:
    services:
    - count: 1
      credentials:
        password: hunter2-planted-secret
      env:
      - PASSWORD=hunter2-planted-secret
      expose:
      - external_port: 80
        global: true
        hosts:
        - plain.released.test
        - paused.released.test
        - checked.released.test
        - wrong.released.test
        - suspended.released.test
        http_options: {}
        port: 8080
      name: web
---
apiVersion: akash.network/v2beta2
kind: Manifest
metadata:
  creationTimestamp: '2026-12-26T09:14:08Z'
  generation: 1
  name: t5ktij10c8dg1i8p072cavjqpesu2j7imrcia8qd7r0b4
  namespace: released
  uid: 633fdecb-d0e6-4647-aa03-32d8fdadc709
spec:
  group:
    services:
    - count: 1
      credentials:
        password: hunter2-planted-secret
      env:
      - PASSWORD=hunter2-planted-secret
      expose:
      - external_port: 80
        global: true
        hosts:
        - gateway.released.test
        http_options:
          max_body_size: 104857600
          next_cases:
          - error
          - '503'
          next_timeout: 1500
          next_tries: 5
          read_timeout: 5000
          send_timeout: 90000
        port: 8080
      name: web
---
apiVersion: akash.network/v2beta2
kind: Manifest
metadata:
  creationTimestamp: '2026-12-26T09:14:08Z'
  generation: 1
  name: u2ct260afpd8hbh8aut2lgj3037o8nh6ljubealjvvfc2
  namespace: released
  uid: 5fafcb7e-3b16-4087-82f1-7d2a481145a6
spec:
  group:
    services:
    - count: 1
      credentials:
        password: hunter2-planted-secret
      env:
      - PASSWORD=hunter2-planted-secret
      expose:
      - external_port: 80
        global: true
        hosts:
        - ingress.released.test
        http_options:
          max_body_size: 104857600
          next_cases:
          - error
          - '503'
          next_timeout: 1500
          next_tries: 5
          read_timeout: 5000
          send_timeout: 90000
        port: 8080
      name: web
---
apiVersion: akash.network/v2beta2
kind: Manifest
metadata:
  creationTimestamp: '2026-12-26T09:14:09Z'
  generation: 1
  name: u9p20mrfc4j20i4j4td91t8ja4jl6g0cqe976rtkcav3q
  namespace: released
  uid: 9921f8c8-51f9-48d1-a14e-62a0e2167c06
spec:
  group:
    services:
    - count: 1
      credentials:
        password: hunter2-planted-secret
      env:
      - PASSWORD=hunter2-planted-secret
      expose:
      - external_port: 80
        global: true
        hosts:
        - both.released.test
        http_options:
          max_body_size: 1048576
          next_cases:
          - error
          - timeout
          next_timeout: 0
          next_tries: 3
          read_timeout: 60000
          send_timeout: 60000
        port: 8080
      name: web
---
# Read from a cluster in which d208999 ran, without managedFields and resourceVersion. Do not edit.
apiVersion: akash.network/v2beta2
kind: Manifest
metadata:
  creationTimestamp: '2027-01-02T13:10:56Z'
  generation: 1
  name: 068q6u8t4die4n17b7jds0fjlscgschdaqc41i8k5s5tm
  namespace: released
  uid: 32c382fd-ecc9-4a41-89e6-0124ed569082
spec:
  group:
    services:
    - count: 1
      credentials:
        password: hunter2-planted-secret
      env:
      - PASSWORD=hunter2-planted-secret
      expose:
      - external_port: 80
        global: true
        hosts:
        - held.released.test
        http_options: {}
        port: 8080
      name: web
---
apiVersion: akash.network/v2beta2
kind: Manifest
metadata:
  creationTimestamp: '2027-01-02T13:11:02Z'
  generation: 1
  name: 1jv4hg1rsfq2o5k0t66m8l9k8hbeo4titamsb92jlql10
  namespace: released
  uid: f95b5ca1-491a-4262-888d-84eaf5f6f751
spec:
  group:
    services:
    - count: 1
      credentials:
        password: hunter2-planted-secret
      env:
      - PASSWORD=hunter2-planted-secret
      expose:
      - external_port: 80
        global: true
        hosts:
        - allowed.owned.released.test
        http_options:
          max_body_size: 2097152
          read_timeout: 90000
        port: 8080
      name: web
---
apiVersion: akash.network/v2beta2
kind: Manifest
metadata:
  creationTimestamp: '2027-01-02T13:11:01Z'
  generation: 1
  name: 1t2an694p6umrhrftjdlg7h2u3revvqhcprn9gd4aivfi
  namespace: released
  uid: 5641f602-7e3d-40db-b6cb-c826334236b9
spec:
  group:
    services:
    - count: 1
      credentials:
        password: hunter2-planted-secret
      env:
      - PASSWORD=hunter2-planted-secret
      expose:
      - external_port: 80
        global: true
        hosts:
        - cors.released.test
        http_options:
          max_body_size: 2097152
          read_timeout: 90000
        port: 8080
      name: web
---
apiVersion: akash.network/v2beta2
kind: Manifest
metadata:
  creationTimestamp: '2027-01-02T13:11:03Z'
  generation: 1
  name: 43qm7bqvo0ob7hfq2kg5oa9u73ofoib91gud8s7dblo4q
  namespace: released
  uid: 47ba3f18-4935-4057-9ac0-fa24c77ed654
spec:
  group:
    services:
    - count: 1
      credentials:
        password: hunter2-planted-secret
      env:
      - PASSWORD=hunter2-planted-secret
      expose:
      - external_port: 80
        global: true
        hosts:
        - refused.owned.released.test
        http_options: {}
        port: 8080
      name: web
---
apiVersion: akash.network/v2beta2
kind: Manifest
metadata:
  creationTimestamp: '2027-01-02T13:11:02Z'
  generation: 1
  name: 6497r8mlg8sm1bqrs1769puc97npitde76vsro491s22i
  namespace: released
  uid: b05a94b4-7a72-4c70-846e-8c3356f8e7cc
spec:
  group:
    services:
    - count: 1
      credentials:
        password: hunter2-planted-secret
      env:
      - PASSWORD=hunter2-planted-secret
      expose:
      - external_port: 80
        global: true
        hosts:
        - cors.envoy.released.test
        http_options:
          max_body_size: 2097152
          read_timeout: 90000
        port: 8080
      name: web
---
apiVersion: akash.network/v2beta2
kind: Manifest
metadata:
  creationTimestamp: '2027-01-02T13:11:03Z'
  generation: 1
  name: 7obaiu96bshthua0ccb76u46j45m9109okjqaa1ct99ik
  namespace: released
  uid: b7949bed-4b8c-45fc-b390-8aa519d38fe0
spec:
  group:
    services:
    - count: 1
      credentials:
        password: hunter2-planted-secret
      env:
      - PASSWORD=hunter2-planted-secret
      expose:
      - external_port: 80
        global: true
        hosts:
        - unset.tls.released.test
        http_options:
          max_body_size: 2097152
          read_timeout: 90000
        port: 8080
      name: web
---
apiVersion: akash.network/v2beta2
kind: Manifest
metadata:
  creationTimestamp: '2027-01-02T13:11:01Z'
  generation: 1
  name: 81ktmsnmcs59r0mrkabhp7f5unlrfk37h19svjbllfa50
  namespace: released
  uid: 92cafa53-346f-40ff-9b99-ed16c08dcd30
spec:
  group:
    services:
    - count: 1
      credentials:
        password: hunter2-planted-secret
      env:
      - PASSWORD=hunter2-planted-secret
      expose:
      - external_port: 80
        global: true
        hosts:
        - office.released.test
        http_options:
          max_body_size: 2097152
          read_timeout: 90000
        port: 8080
      name: web
---
apiVersion: akash.network/v2beta2
kind: Manifest
metadata:
  creationTimestamp: '2027-01-02T13:11:03Z'
  generation: 1
  name: ban4fc091dj6d1816kgddoudmg26nptu1oh745bqemsk0
  namespace: released
  uid: b45b0103-74ac-43c0-af2a-4f665068b772
spec:
  group:
    services:
    - count: 1
      credentials:
        password: hunter2-planted-secret
      env:
      - PASSWORD=hunter2-planted-secret
      expose:
      - external_port: 80
        global: true
        hosts:
        - ingress.tls.released.test
        http_options:
          max_body_size: 2097152
          read_timeout: 90000
        port: 8080
      name: web
---
apiVersion: akash.network/v2beta2
kind: Manifest
metadata:
  creationTimestamp: '2027-01-02T13:11:01Z'
  generation: 1
  name: p3grejjoakolgenkahvtn4qgvcph16g8j824od9c2m5c6
  namespace: released
  uid: 6848c9a8-ec2c-4846-8430-9d62cc1dfc89
spec:
  group:
    services:
    - count: 1
      credentials:
        password: hunter2-planted-secret
      env:
      - PASSWORD=hunter2-planted-secret
      expose:
      - external_port: 80
        global: true
        hosts:
        - envoy.released.test
        http_options:
          max_body_size: 2097152
          read_timeout: 90000
        port: 8080
      name: web
---
apiVersion: akash.network/v2beta2
kind: Manifest
metadata:
  creationTimestamp: '2027-01-02T13:11:02Z'
  generation: 1
  name: q1ua5imkls6oeh0b5kglvc5tv61spk43i2mb77qea4m9e
  namespace: released
  uid: 2ac91bf3-6e45-4c7c-9276-a8b09ef19b38
spec:
  group:
    services:
    - count: 1
      credentials:
        password: hunter2-planted-secret
      env:
      - PASSWORD=hunter2-planted-secret
      expose:
      - external_port: 80
        global: true
        hosts:
        - office.envoy.released.test
        http_options:
          max_body_size: 2097152
          read_timeout: 90000
        port: 8080
      name: web
---
apiVersion: akash.network/v2beta2
kind: Manifest
metadata:
  creationTimestamp: '2027-01-02T13:11:04Z'
  generation: 1
  name: sph05tcoggb8u4coctmsunj5q4otu83krd3rofj1kspi6
  namespace: released
  uid: 70b0789a-78d3-4be5-bd03-01b4ce26ff53
spec:
  group:
    services:
    - count: 1
      credentials:
        password: hunter2-planted-secret
      env:
      - PASSWORD=hunter2-planted-secret
      expose:
      - external_port: 80
        global: true
        hosts:
        - gateway.tls.released.test
        http_options:
          max_body_size: 2097152
          read_timeout: 90000
        port: 8080
      name: web
---
apiVersion: akash.network/v2beta2
kind: Manifest
metadata:
  creationTimestamp: '2027-01-02T13:11:02Z'
  generation: 1
  name: u28u2sveu14md45r3g78nvnbbpphn6n679li4uaiojlv2
  namespace: released
  uid: b80811e0-4022-4a5d-8d66-1c269d39df70
spec:
  group:
    services:
    - count: 1
      credentials:
        password: hunter2-planted-secret
      env:
      - PASSWORD=hunter2-planted-secret
      expose:
      - external_port: 80
        global: true
        hosts:
        - blocked.released.test
        http_options: {}
        port: 8080
      name: web
