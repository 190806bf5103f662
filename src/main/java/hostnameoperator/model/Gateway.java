package hostnameoperator.model;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What routing needs of a Gateway.
 *
 * @param programmed its {@code Programmed} condition, once its controller has set one
 */
public record Gateway(
        Meta meta, Set<String> listeners, @Nullable Verdict programmed) implements Resource {}
