# One more hostname for the demo's first lease. On a real provider, its daemon writes these.
apiVersion: akash.network/v2beta2
kind: ProviderHost
metadata:
  name: www.example.com
  namespace: lease
spec:
  hostname: www.example.com
  owner: akash15745vczur53teyxl4k05u250tfvp0lvdcfqx27
  provider: akash1xmz9es9ay9ln9x2m3q8dlu0alxf0ltce7ykjfx
  dseq: 5950031
  gseq: 1
  oseq: 1
  service_name: web
  external_port: 80
