package hostnameoperator.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import hostnameoperator.cli.InProcessCommand;
import hostnameoperator.release.Release;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The shell commands under one heading of a page in docs/. A test runs them in their order, and only fills in the
 * placeholders. Closing it fails if a command was left out.
 */
public final class Procedure implements AutoCloseable {
    private static final Pattern CODE_BLOCK = Pattern.compile("```sh\n(.*?)```", Pattern.DOTALL);

    private final Sandbox sandbox;
    private final Deque<String> commands = new ArrayDeque<>();
    private final Map<String, String> placeholders = new LinkedHashMap<>();
    private Path operatorKubeconfig;

    /** The section ends at the next heading of any level. */
    public Procedure(Sandbox sandbox, String page, String heading) {
        this.sandbox = sandbox;
        this.operatorKubeconfig = sandbox.adminConfig();
        String section = Stream.of(
                        Io.get(() -> Files.readString(Path.of("docs", page))).split("(?m)^#+ "))
                .filter(text -> text.startsWith(heading + "\n"))
                .findFirst()
                .orElseThrow(() -> new AssertionError(page + " has no heading " + heading));
        CODE_BLOCK
                .matcher(section)
                .results()
                .flatMap(block -> block.group(1).replace("\\\n", "").lines())
                .map(String::strip)
                .filter(line -> !line.isEmpty())
                .forEach(commands::add);
    }

    public Procedure with(String placeholder, String value) {
        placeholders.put(placeholder, value);
        return this;
    }

    /** Runs {@code hostname-operator} with these credentials. kubectl and Helm keep the administrator's. */
    public Procedure withOperatorCredentials(Path kubeconfig) {
        operatorKubeconfig = kubeconfig;
        return this;
    }

    /** Runs the next command, which must contain these words and succeed. Returns its standard output. */
    public String run(String words) {
        return run(words, 0);
    }

    /** The same, for a command that must exit with this status. */
    public String run(String words, int status) {
        return execute(next(words), status);
    }

    /** For a command that the page says to repeat until it succeeds. */
    public void repeat(String words) {
        String line = next(words);
        Await.patiently().pollInterval(Duration.ofSeconds(1)).untilAsserted(() -> execute(line, 0));
    }

    private String next(String words) {
        assertThat(commands.peek()).as("the next command").contains(words);
        String line = commands.remove();
        for (var placeholder : placeholders.entrySet()) {
            line = line.replace(placeholder.getKey(), placeholder.getValue());
        }
        return line;
    }

    private String execute(String line, int status) {
        Command.Result result = line.startsWith("hostname-operator ") ? inProcess(line) : inShell(line);
        assertThat(result.status()).as("%s%n%s", line, result.output()).isEqualTo(status);
        return result.out();
    }

    /** Saves the start of a JVM. No shell sees the line, so it may hold only plain words and a redirection. */
    private Command.Result inProcess(String line) {
        assertThat(line).matches("[\\w ./=:-]+( > [\\w.]+)?");
        String[] parts = line.split(" > ");
        List<String> words = List.of(parts[0].split(" +"));
        Command.Result result = InProcessCommand.run(
                words.subList(1, words.size()), Map.of("KUBECONFIG", operatorKubeconfig.toString()));
        if (parts.length == 1) {
            return result;
        }
        Io.get(() -> Files.writeString(workingFolder().resolve(parts[1]), result.out()));
        return new Command.Result(result.status(), result.output(), result.output());
    }

    private Command.Result inShell(String line) {
        Command shell = Command.of("bash", "-o", "pipefail", "-c", line).in(workingFolder());
        environment().forEach(shell::with);
        return shell.run();
    }

    private Map<String, String> environment() {
        Map<String, String> environment = new HashMap<>();
        environment.put("KUBECONFIG", sandbox.adminConfig().toString());
        environment.put("HOME", workingFolder().toString());
        environment.put("PATH", workingFolder().resolve("bin") + ":" + System.getenv("PATH"));
        environment.put("CHART", workingFolder().resolve("chart").toString());
        environment.put("no_proxy", "*");
        return environment;
    }

    /** It looks like a checkout. Helm takes Akash's chart from a folder that has the name of the repository. */
    private Path workingFolder() {
        Path folder = sandbox.folder().resolve("procedure");
        if (!Files.exists(folder)) {
            link(folder.resolve("deploy"), "deploy");
            Release.copyChart(folder.resolve("chart"), "registry.example.com/hostname-operator");
            link(folder.resolve("akash/akash-hostname-operator"), "src/test/resources/stock-chart");
            link(folder.resolve("bin/kubectl"), Program.KUBECTL.path());
            link(folder.resolve("bin/helm"), Program.HELM.path());
        }
        return folder;
    }

    private static void link(Path link, String target) {
        Io.get(() -> Files.createDirectories(link.getParent()));
        Io.get(() -> Files.createSymbolicLink(link, Path.of(target).toAbsolutePath()));
    }

    @Override
    public void close() {
        assertThat(commands).as("the commands that were not run").isEmpty();
    }
}
