package hostnameoperator.cluster;

import hostnameoperator.api.Schema;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Meta;
import hostnameoperator.resource.Resource;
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

    /** Whether an object of one of our kinds has a value in a field of its spec. An empty one may be a default. */
    public static boolean isSet(Resource object, String path) {
        return Stream.of(object.getClass().getRecordComponents())
                .filter(part -> part.getName().equals(SPEC))
                .flatMap(spec -> Stream.ofNullable(
                        kept(SPEC, valueOf(spec, object), List.of()).get(path)))
                .anyMatch(value -> !Set.of(List.of(), Set.of(), Map.of()).contains(value));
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
            values.putAll(kept(path + "." + part.getName(), valueOf(part, value), missing));
        }
        return values;
    }

    private static @Nullable Object valueOf(RecordComponent part, Object record) {
        try {
            return part.getAccessor().invoke(record);
        } catch (ReflectiveOperationException e) {
            throw new IllegalArgumentException("Cannot read " + part, e);
        }
    }
}
