package hostnameoperator.runtime;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Remembers some recent results of a pure function. Each argument has one slot, and replaces what is there. These
 * functions take a microsecond, which is about what a cache with an eviction policy would cost.
 */
public final class Memo<K, V> {
    private static final int SLOTS = 1024;
    private static final Memo<Object, Object> VALUES = new Memo<>(value -> value);

    /** It needs no lock. A slot is immutable, and a thread that misses another's write only computes again. */
    private final List<@Nullable Slot<K, V>> slots = new ArrayList<>(Collections.nCopies(SLOTS, null));

    private final Function<K, V> function;

    private record Slot<K, V>(K argument, V result) {}

    public Memo(Function<K, V> function) {
        this.function = function;
    }

    /**
     * What {@link String#intern} is for text: an equal value that was seen lately, or else this one, so that the heap
     * holds few copies. It must be immutable, and a collection must be declared by its interface: List, Set or Map.
     */
    @SuppressWarnings("unchecked") // Equal values have the same declared type.
    public static <T> T shared(T value) {
        return (T) VALUES.get(value);
    }

    public V get(K argument) {
        int hash = argument.hashCode();
        int index = (hash ^ hash >>> 16) & (SLOTS - 1);
        Slot<K, V> slot = slots.get(index);
        if (slot == null || !slot.argument.equals(argument)) {
            slot = new Slot<>(argument, function.apply(argument));
            slots.set(index, slot);
        }
        return slot.result;
    }
}
