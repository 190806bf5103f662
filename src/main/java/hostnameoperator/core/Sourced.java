package hostnameoperator.core;

/** A value, and the name of the HostnamePolicy that set it. */
public record Sourced<T>(T value, String policy) {}
