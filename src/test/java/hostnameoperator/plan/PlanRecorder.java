package hostnameoperator.plan;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import hostnameoperator.core.Action;
import hostnameoperator.core.Needs;
import hostnameoperator.serving.PodQuery;
import hostnameoperator.serving.Probe;
import hostnameoperator.status.HostnameReport;
import hostnameoperator.status.advice.Advice;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.RecordComponent;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Writes out all that a plan does and shows, in a form that is the same in each run, to compare two versions. */
public final class PlanRecorder {
    private static final ObjectMapper SORTED =
            new ObjectMapper().enable(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS);
    private static Consumer<String> sink;

    private PlanRecorder() {}

    public static void recordTo(Consumer<String> target) {
        sink = target;
    }

    static void record(FakeCluster cluster, Planned plan) {
        if (sink != null) {
            sink.accept(Stream.concat(
                            Stream.of(
                                    plan.actions().stream()
                                            .map(PlanRecorder::action)
                                            .toList(),
                                    plan.statusActions(),
                                    plan.deletions(),
                                    plan.record(),
                                    plan.removals(),
                                    Set.copyOf(plan.queries()),
                                    plan.needs().wrong(),
                                    plan.order(),
                                    plan.nextCheck(),
                                    plan.failing()),
                            plan.reports().stream().flatMap(report -> report(report, plan, cluster)))
                    .map(PlanRecorder::text)
                    .collect(joining("\n")));
        }
    }

    private static Object action(Action action) {
        if (action instanceof Action.Create create) {
            return List.of(
                    "create", create.target(), create.json(), Optional.ofNullable(create.owner()), create.finalJson());
        }
        return action instanceof Action.Update update
                ? List.of("update", update.before().meta(), update.json())
                : action;
    }

    private static Stream<Object> report(HostnameReport report, Planned plan, FakeCluster cluster) {
        Needs needs = report.serving().equals(plan.reports().get(0).serving()) ? plan.needs() : Needs.NONE;
        return Stream.of(
                List.of(
                        report.name(),
                        report.subject().routes(),
                        report.subject().lease(),
                        report.progress()),
                report.status(),
                report.options().stream()
                        .map(options -> List.of(options.route(), options.gatewayProvider(), options.rows()))
                        .toList(),
                List.of(report.tenantAdvice(), report.problems(), report.down()),
                List.of(report.serving().links(), report.serving().cause()),
                List.of(
                        Set.copyOf(needs.of(PodQuery.class)),
                        needs.of(Probe.class).size()),
                report.policy().settings(),
                Advice.of(report, cluster, "lease"));
    }

    private static String text(Object value) {
        if (value instanceof Record
                && value.toString().startsWith(value.getClass().getSimpleName() + "[")) {
            return text(Stream.of(value.getClass().getRecordComponents())
                    .map(part -> read(part, value))
                    .toList());
        }
        if (value instanceof Map<?, ?> map) {
            return text(map.entrySet());
        }
        if (value instanceof Collection<?> items) {
            Stream<String> texts = items.stream().map(PlanRecorder::text);
            return (items instanceof Set ? texts.sorted() : texts).collect(joining(", ", "[", "]"));
        }
        if (value instanceof Map.Entry<?, ?> entry) {
            return text(entry.getKey()) + "=" + text(entry.getValue());
        }
        if (value instanceof Optional<?> optional) {
            return text(optional.orElse(null));
        }
        return value instanceof String json && json.startsWith("{\"") ? sorted(json) : String.valueOf(value);
    }

    private static Object read(RecordComponent part, Object owner) {
        try {
            part.getAccessor().setAccessible(true);
            return part.getAccessor().invoke(owner);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    private static String sorted(String json) {
        try {
            return SORTED.writeValueAsString(SORTED.readValue(json, Object.class));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
