package hostnameoperator.check;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.cluster.Json;
import hostnameoperator.kube.client.RequestFailedException;
import hostnameoperator.text.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What the checks have found: an item for each prerequisite, and the chart's values that the cluster allows. */
public final class Report {
    private final List<Item> items = new ArrayList<>();
    private final ObjectNode values = Json.object();

    /** The outcome of one check. */
    public record Result(boolean ok, String message, List<String> commands) {
        public static Result met(String message, String... commands) {
            return new Result(true, message, List.of(commands));
        }

        public static Result unmet(String message, String... commands) {
            return new Result(false, message, List.of(commands));
        }
    }

    interface Check {
        Result run() throws RequestFailedException;
    }

    /** Returns whether it is met. A check that cannot be made does not count as met. */
    boolean check(String name, Check check) {
        try {
            return add(name, check.run());
        } catch (RequestFailedException e) {
            return add(name, Result.unmet("It could not be checked: " + e.getMessage(), "kubectl auth can-i --list"));
        }
    }

    public boolean add(String name, Result result) {
        return add(name, result, List.of());
    }

    /** Each loss becomes a further line of the message. */
    public boolean add(String name, Result result, List<String> losses) {
        String message = Stream.concat(
                        Stream.of(result.message), losses.stream().map(loss -> "! " + loss))
                .map(line -> Text.line(line, 2000))
                .collect(joining("\n"));
        items.add(new Item(name, result.ok, message, result.commands));
        return result.ok;
    }

    public List<Item> items() {
        return List.copyOf(items);
    }

    public ObjectNode values() {
        return values;
    }
}
