package hostnameoperator.cluster;

import hostnameoperator.api.Schema;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Meta;
import java.lang.reflect.Field;
import java.lang.reflect.RecordComponent;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The fields of our own CRDs, as paths such as {@code spec.dns.ownership}. They are read from the records that the CRDs
 * are generated from. A list or a map counts as one field.
 */
public final class CrdFields {
    public static final String SPEC = "spec";
    public static final String STATUS = "status";

    /** The generation of an object of whose spec the CRD hides a part. The API server starts counting at 1. */
    public static final long PARTIAL_GENERATION = 0;

    private CrdFields() {}

    public static boolean isOurs(Kind kind) {
        return kind.group().equals(Kind.OPERATOR.group());
    }

    /** Whether the stored spec has fields that this copy lacks. */
    public static boolean isPartial(Meta meta) {
        return isOurs(meta.kind()) && meta.generation() == PARTIAL_GENERATION;
    }

    public static boolean isInSpec(String path) {
        return isWithin(path, SPEC);
    }

    /** Whether a path is that of this field, or of one inside it. */
    public static boolean isWithin(String path, String field) {
        return path.equals(field) || path.startsWith(field + ".");
    }

    /** Each field of one of our kinds comes before those inside it. The kind's record is named after it. */
    public static List<String> of(Kind kind) {
        try {
            return Stream.of(Class.forName(Schema.class.getPackageName() + "." + kind)
                            .getRecordComponents())
                    .filter(part -> List.of(SPEC, STATUS).contains(part.getName()))
                    .flatMap(part -> paths(part.getName(), part.getType()))
                    .toList();
        } catch (ClassNotFoundException e) {
            throw new IllegalArgumentException(kind + " has no record", e);
        }
    }

    private static Stream<String> paths(String path, Class<?> type) {
        return Stream.concat(
                Stream.of(path),
                Stream.of(type.getDeclaredFields())
                        .filter(CrdFields::isDescribed)
                        .flatMap(field -> paths(path + "." + field.getName(), field.getType())));
    }

    /** A field with no description has another form in the CRD. */
    private static boolean isDescribed(Field field) {
        Schema schema = field.getAnnotation(Schema.class);
        return schema != null && !schema.value().isEmpty();
    }

    /** The values that a CRD keeps of a spec or a status if it lacks these fields, by path. */
    static Map<String, Object> kept(String path, @Nullable Object value, Collection<String> missing) {
        if (value == null || missing.contains(path)) {
            return Map.of();
        }
        if (!(value instanceof Record)) {
            return Map.of(path, value);
        }
        Map<String, Object> values = new HashMap<>(Map.of(path, Set.of()));
        for (RecordComponent part : value.getClass().getRecordComponents()) {
            try {
                values.putAll(
                        kept(path + "." + part.getName(), part.getAccessor().invoke(value), missing));
            } catch (ReflectiveOperationException e) {
                throw new IllegalArgumentException("Cannot read " + part, e);
            }
        }
        return values;
    }
}
