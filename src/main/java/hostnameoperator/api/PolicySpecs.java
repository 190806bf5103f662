package hostnameoperator.api;

import java.lang.reflect.Constructor;
import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reaches the fields of a {@link HostnamePolicy.Spec} by name, so that a new one changes no code that handles all. */
public final class PolicySpecs {
    private static final List<RecordComponent> FIELDS = List.of(HostnamePolicy.Spec.class.getRecordComponents());
    private static final Constructor<?> CONSTRUCTOR = HostnamePolicy.Spec.class.getConstructors()[0];

    public static final HostnamePolicy.Spec EMPTY = of(name -> null);

    private PolicySpecs() {}

    public static Stream<String> names() {
        return FIELDS.stream().map(RecordComponent::getName);
    }

    public static HostnamePolicy.Spec of(Function<String, @Nullable Object> values) {
        try {
            return (HostnamePolicy.Spec)
                    CONSTRUCTOR.newInstance(names().map(values).toArray());
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("Cannot create the spec of a HostnamePolicy", e);
        }
    }

    public static @Nullable Object get(HostnamePolicy.Spec spec, String name) {
        try {
            for (RecordComponent field : FIELDS) {
                if (field.getName().equals(name)) {
                    return field.getAccessor().invoke(spec);
                }
            }
            throw new NoSuchFieldException(name);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("Cannot read spec." + name + " of a HostnamePolicy", e);
        }
    }
}
