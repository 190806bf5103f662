package hostnameoperator.interop;

class TenantDomainsInteropIT extends TenantDomainCases {
    @Override
    String release() {
        return ".";
    }
}
