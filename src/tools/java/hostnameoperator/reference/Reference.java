package hostnameoperator.reference;

import static hostnameoperator.reference.Markdown.code;
import static hostnameoperator.reference.Markdown.codes;
import static hostnameoperator.reference.Markdown.row;
import static hostnameoperator.reference.Markdown.table;
import static hostnameoperator.reference.Markdown.text;

import hostnameoperator.config.Flag;
import hostnameoperator.controller.status.StatusGauge;
import hostnameoperator.web.observability.Metric;
import java.util.stream.Stream;

/** The text of docs/reference.md. The manual links to its headings. */
public final class Reference {
    private Reference() {}

    public static String page() {
        return String.join(
                "\n",
                """
                # Reference

                This page is generated from the code, so do not edit it. Change the description at its source, and run
                `mvn test -Dtest=GeneratedFilesTest -Dregenerate`.
                """,
                CommandSection.markdown(),
                flags(),
                FieldSection.markdown(),
                ProxySection.markdown(),
                ReasonSection.markdown(),
                metrics(),
                LimitSection.markdown(),
                KindSection.markdown());
    }

    private static String flags() {
        Stream<String> rows = Stream.of(Flag.values())
                .map(flag -> row(codes(flag.names()), code(flag.defaultValue()), text(flag.description())));
        return """
                ## Flags

                A flag may come before or after the command. Each setting is a MicroProfile Config property with the
                name of its flag. The first of these sources that has a value is used. An empty value counts as unset.

                1. The flag, such as `--k8s-manifest-ns`.
                2. A system property, such as `-Dk8s-manifest-ns=lease` in `JAVA_OPTS`.
                3. An environment variable: %s, in that order, and likewise for each flag.
                   Variables without a prefix are ignored, because Kubernetes sets names such as `REST_PORT` itself.
                4. The ConfigMap `hostname-operator` in `akash-services`, or else `operator-hostname`, \
                for every command except `run`.
                5. The file `META-INF/microprofile-config.properties`. In the package, it is under
                   `wlp/usr/servers/hostname-operator/apps/hostname-operator.war/WEB-INF/classes/`.

                Durations use Go's notation: `600s`, `1h30m`.

                `gateway-implementation` is the older name of `gateway-provider`. Akash's charts set it to `nginx` on
                any Gateway, so `gateway-implementation=nginx` means `auto`. Its other values mean the same under both.

                """.formatted(codes(Flag.K8S_MANIFEST_NS.variables())) + table("Flag | Default | Meaning", rows);
    }

    private static String metrics() {
        Stream<String> rows = Stream.concat(
                Stream.of(Metric.values())
                        .map(each -> row(
                                code(each.exportedName()),
                                each.type().toString(),
                                codes(each.labels()),
                                text(each.description() + "."))),
                Stream.of(StatusGauge.values())
                        .map(each -> row(code(each), "gauge", codes(each.labels()), text(each.description() + "."))));
        return """
                ## Metrics

                `/metrics` has these metrics, and also those of the JVM and Open Liberty. The names that do not start
                with `hostname_operator_` are the same as in controller-runtime, so its dashboards work. No label
                contains a hostname. Every replica exports the same counts of hostnames, so take their `max` and not
                their `sum`.

                """ + table("Metric | Type | Labels | Meaning", rows.sorted());
    }
}
