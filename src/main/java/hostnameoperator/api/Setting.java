package hostnameoperator.api;

/**
 * Something that a proxy is asked to enforce: one of a tenant's options, or a field of a HostnamePolicy. Its
 * {@code toString} is the name that users know it by.
 */
public interface Setting {}
