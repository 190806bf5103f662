package hostnameoperator.reference;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaField;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import hostnameoperator.sandbox.Io;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * The limits. Their sentences are in limits.md, where {@code {Class.CONSTANT}} stands for that constant's value. Most
 * of the constants are private, so they are read by reflection.
 */
final class LimitSection {
    private static final Pattern CONSTANT = Pattern.compile("\\{(\\w+)\\.(\\w+)( bytes)?}");

    private LimitSection() {}

    static String markdown() {
        JavaClasses product = new ClassFileImporter()
                .withImportOption(new ImportOption.DoNotIncludeTests())
                .importPackages("hostnameoperator");
        String server = "src/main/liberty/config/server.xml";
        return CONSTANT.matcher(read("src/tools/java/hostnameoperator/reference/limits.md"))
                .replaceAll(name -> show(value(product, name), name.group(3) != null))
                .replace("{heap}", number("src/main/liberty/bin/hostname-operator", "-Xmx(\\d+)m"))
                .replace("{readTimeout}", number(server, "readTimeout=\"(\\d+)s"))
                .replace("{writeTimeout}", number(server, "writeTimeout=\"(\\d+)s"));
    }

    private static Object value(JavaClasses product, MatchResult name) {
        List<JavaField> found = product.stream()
                .filter(type -> type.getSimpleName().equals(name.group(1)))
                .flatMap(type -> type.tryGetField(name.group(2)).stream())
                .toList();
        if (found.size() != 1) {
            throw new IllegalStateException(
                    "%s in limits.md must name one constant, but names %d".formatted(name.group(), found.size()));
        }
        Field field = found.get(0).reflect();
        field.setAccessible(true);
        return Io.get(() -> field.get(null));
    }

    private static String show(Object value, boolean bytes) {
        if (value instanceof Duration time) {
            return time.toSecondsPart() == 0 ? time.toMinutes() + " min" : time.toSeconds() + " s";
        }
        if (!(value instanceof Number given)) {
            return value.toString();
        }
        long number = given.longValue();
        if (bytes && number % 1024 == 0) {
            return number % (1 << 20) == 0 ? (number >> 20) + " MiB" : (number >> 10) + " KiB";
        }
        return String.format(Locale.ROOT, bytes ? "%,d bytes" : "%,d", number);
    }

    private static String number(String file, String pattern) {
        return Pattern.compile(pattern)
                .matcher(read(file))
                .results()
                .findFirst()
                .orElseThrow()
                .group(1);
    }

    private static String read(String file) {
        return Io.get(() -> Files.readString(Path.of(file))).replace("\r\n", "\n");
    }
}
