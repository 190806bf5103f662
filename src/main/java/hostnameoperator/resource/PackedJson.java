package hostnameoperator.resource;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.DataFormatException;
import java.util.zip.Deflater;
import java.util.zip.Inflater;

/**
 * JSON text, deflated to about a fifth. Objects of one kind are much alike, so the first one is the dictionary for the
 * rest.
 */
public final class PackedJson {
    private static final int MAX_DICTIONARY = 4096;

    /** It holds much native memory, so all threads share it. Its lock also guards the dictionaries. */
    private static final Deflater DEFLATER = new Deflater(Deflater.BEST_SPEED, true);

    private static final Inflater INFLATER = new Inflater(true);
    private static final Map<List<?>, byte[]> DICTIONARIES = new HashMap<>();

    private final byte[] dictionary;
    private final byte[] deflated;
    private final int length;

    /** Texts with an equal {@code shape} share a dictionary. There must be few shapes, because none is forgotten. */
    PackedJson(String json, List<?> shape) {
        byte[] text = json.getBytes(UTF_8);
        byte[] buffer = new byte[text.length + text.length / 4 + 64];
        length = text.length;
        synchronized (DEFLATER) {
            dictionary = DICTIONARIES.computeIfAbsent(
                    shape, unused -> Arrays.copyOf(text, Math.min(text.length, MAX_DICTIONARY)));
            DEFLATER.reset();
            DEFLATER.setDictionary(dictionary);
            DEFLATER.setInput(text);
            DEFLATER.finish();
            deflated = Arrays.copyOf(buffer, DEFLATER.deflate(buffer));
        }
    }

    public byte[] bytes() {
        byte[] text = new byte[length];
        synchronized (INFLATER) {
            INFLATER.reset();
            INFLATER.setDictionary(dictionary);
            INFLATER.setInput(deflated);
            try {
                INFLATER.inflate(text);
            } catch (DataFormatException e) {
                throw new IllegalStateException(e);
            }
        }
        return text;
    }

    @Override
    public String toString() {
        return new String(bytes(), UTF_8);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof PackedJson that && length == that.length && Arrays.equals(bytes(), that.bytes());
    }

    @Override
    public int hashCode() {
        return length;
    }
}
