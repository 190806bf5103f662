package hostnameoperator.interop;

/** The version that Akash installs. */
class CertManager119InteropIT extends TenantDomainCases {
    @Override
    String release() {
        return "cert-manager-1.19";
    }
}
