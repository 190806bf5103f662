package hostnameoperator;

import static org.assertj.core.api.Assertions.assertThat;

import hostnameoperator.sandbox.Io;
import hostnameoperator.sandbox.Yaml;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Checks that each link into the manual leads to a file, and to a heading if it names one. */
class DocLinksTest {
    private static final Pattern RELATIVE_LINK = Pattern.compile("]\\((?!\\w+:)([^)\\s]+)\\)");
    private static final Pattern MENTION = Pattern.compile("(?<![\\w/])(docs/[\\w-]+\\.md(?:#[\\w-]+)?)");
    private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.*)$");

    private record Link(Path source, Path file, String anchor) {
        /** A target with no file points into its source. */
        static Link of(Path source, Path base, String target) {
            String[] parts = target.split("#", 2);
            return new Link(
                    source,
                    parts[0].isEmpty() ? source : base.resolveSibling(parts[0]),
                    parts.length == 1 ? "" : parts[1]);
        }

        boolean resolves() {
            return Files.exists(file) && (anchor.isEmpty() || anchors(file).anyMatch(anchor::equals));
        }
    }

    @Test
    void eachRelativeLinkInTheManualResolves() {
        expectToResolve(files("README.md", "CHANGELOG.md", "docs")
                .filter(file -> file.toString().endsWith(".md"))
                .flatMap(page -> find(RELATIVE_LINK, prose(page)).map(target -> Link.of(page, page, target))));
    }

    @Test
    void eachPageThatTheCodeOrTheChartNamesExists() {
        expectToResolve(files("pom.xml", "deploy", "src")
                .flatMap(file -> find(MENTION, read(file)).map(target -> Link.of(file, Path.of("pom.xml"), target))));
    }

    @Test
    void eachAlertLinksToASectionOfTheTroubleshootingPage() {
        List<String> sections = anchors(Path.of("docs/troubleshooting.md"))
                .map(anchor -> "docs/troubleshooting.md#" + anchor)
                .toList();

        assertThat(Yaml.read(Path.of("deploy/prometheus/alerts.yaml")).get(0).findParents("alert"))
                .isNotEmpty()
                .map(rule -> rule.at("/annotations/runbook_url").asText())
                .isSubsetOf(sections);
    }

    private static void expectToResolve(Stream<Link> links) {
        assertThat(links).isNotEmpty().filteredOn(link -> !link.resolves()).isEmpty();
    }

    /** The anchors that GitHub gives to a page's headings. */
    private static Stream<String> anchors(Path page) {
        return find(HEADING, prose(page))
                .map(heading -> heading.toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\w -]", "")
                        .strip()
                        .replace(' ', '-'));
    }

    /** Leaves out code blocks, where a comment looks like a heading. */
    private static String prose(Path page) {
        return read(page).replaceAll("(?s)```.*?```", "");
    }

    private static Stream<String> find(Pattern pattern, String text) {
        return pattern.matcher(text).results().map(match -> match.group(1));
    }

    /** It does not fail on a file that is not text. */
    private static String read(Path file) {
        return new String(Io.get(() -> Files.readAllBytes(file)), StandardCharsets.UTF_8);
    }

    private static Stream<Path> files(String... roots) {
        return Stream.of(roots)
                .flatMap(root -> Io.get(() -> Files.walk(Path.of(root))))
                .filter(Files::isRegularFile);
    }
}
