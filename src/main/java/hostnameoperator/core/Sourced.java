package hostnameoperator.core;

import hostnameoperator.api.HostnamePolicy;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A value, and the name of the HostnamePolicy that set it. */
public record Sourced<T>(T value, String policy) {
    public <U> Sourced<U> map(Function<T, U> change) {
        return new Sourced<>(change.apply(value), policy);
    }

    /** A field of the first spec that sets it. */
    public static <T> Optional<Sourced<T>> first(
            List<Sourced<HostnamePolicy.Spec>> specs, Function<HostnamePolicy.Spec, @Nullable T> field) {
        for (Sourced<HostnamePolicy.Spec> spec : specs) {
            T value = field.apply(spec.value);
            if (value != null) {
                return Optional.of(new Sourced<>(value, spec.policy));
            }
        }
        return Optional.empty();
    }
}
