package hostnameoperator.record;

import hostnameoperator.api.HostnameRecord;
import hostnameoperator.core.Write;
import hostnameoperator.resource.Meta;
import hostnameoperator.resource.Ref;
import org.jspecify.annotations.Nullable;

/**
 * Stores a HostnameRecord, or deletes it if the spec is empty. This one write precedes those to routes, so that no
 * restart finds a route gone and the reason forgotten.
 */
public record RecordWrite(Ref target, @Nullable Meta before, HostnameRecord.Spec spec) implements Write {}
