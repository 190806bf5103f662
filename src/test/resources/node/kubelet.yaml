apiVersion: kubelet.config.k8s.io/v1beta1
kind: KubeletConfiguration
authentication: {x509: {clientCAFile: /run/ca.crt}}
authorization: {mode: AlwaysAllow}
containerRuntimeEndpoint: unix:///run/containerd/containerd.sock
volumePluginDir: /run/volume-plugins
cgroupDriver: cgroupfs
failCgroupV1: false
failSwapOn: false
# Fail, rather than write a sysctl.
protectKernelDefaults: true
oomScoreAdj: 0
serializeImagePulls: false
registryPullQPS: 0
clusterDNS: [10.96.0.10]
clusterDomain: cluster.local
resolvConf: ""
imageGCHighThresholdPercent: 100
evictionHard: {memory.available: 100Mi}
