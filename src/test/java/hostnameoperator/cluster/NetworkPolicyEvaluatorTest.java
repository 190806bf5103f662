package hostnameoperator.cluster;

import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.migration.NetworkPolicyDecoder;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Meta;
import hostnameoperator.resource.Ref;
import hostnameoperator.sandbox.Yaml;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Compares the decoder and the evaluator with a direct reading of the API's rules, on random policies as JSON. */
class NetworkPolicyEvaluatorTest {
    private static final String NAMESPACE = aLease().namespace();
    private static final List<String> KEYS = List.of("a", "b");

    private record Connection(
            String namespace,
            Map<String, String> namespaceLabels,
            Map<String, String> sourceLabels,
            String address,
            Map<String, String> targetLabels,
            Map<String, Integer> namedPorts,
            int port) {}

    static IntStream seeds() {
        return IntStream.range(0, 4);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void withAllFactsItAgreesWithTheApi(int seed) {
        var random = new Random(seed);
        Set<Match> seen = new HashSet<>();
        for (int round = 0; round < 500; round++) {
            List<ObjectNode> policies = policies(random);
            Connection connection = connection(random);

            Match answer = evaluate(policies, connection, () -> true);

            assertThat(answer).as("%s for %s", policies, connection).isEqualTo(Match.of(allowed(policies, connection)));
            seen.add(answer);
        }
        assertThat(seen).containsExactlyInAnyOrder(Match.YES, Match.NO);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void withSomeFactsMissingItIsRightOrUnknown(int seed) {
        var random = new Random(seed);
        Set<Match> seen = new HashSet<>();
        for (int round = 0; round < 500; round++) {
            List<ObjectNode> policies = policies(random);
            Connection connection = connection(random);

            Match answer = evaluate(policies, connection, random::nextBoolean);

            assertThat(answer)
                    .as("%s for %s", policies, connection)
                    .isIn(Match.UNKNOWN, Match.of(allowed(policies, connection)));
            seen.add(answer);
        }
        assertThat(seen).containsExactlyInAnyOrder(Match.values());
    }

    @Test
    void aPodOnTheHostsNetworkIsNeverKnownToBeRefused() {
        var network = new Pod.Network(List.of("10.0.0.1"), List.of("10.0.0.1"), true, Map.of());
        var none = new Labels(Map.of(), true);

        assertThat(evaluator(List.of(Yaml.object("{}")))
                        .allows(
                                new NetworkPolicyEvaluator.Source("proxy", none, none, network),
                                new NetworkPolicyEvaluator.Target(none, Pod.Network.UNKNOWN, 80)))
                .isEqualTo(Match.UNKNOWN);
    }

    private static NetworkPolicyEvaluator evaluator(List<ObjectNode> specs) {
        var meta = new Meta(new Ref(Kind.NETWORK_POLICY, NAMESPACE, "p"), "p", "1", 1, Instant.EPOCH, false);
        return new NetworkPolicyEvaluator(specs.stream()
                .map(spec -> NetworkPolicyDecoder.decode(
                        meta, Yaml.MAPPER.createObjectNode().set("spec", spec)))
                .toList());
    }

    private static Match evaluate(List<ObjectNode> policies, Connection c, BooleanSupplier known) {
        var source = new NetworkPolicyEvaluator.Source(
                c.namespace,
                labels(c.namespaceLabels, known),
                labels(c.sourceLabels, known),
                new Pod.Network(known.getAsBoolean() ? List.of(c.address) : List.of(), List.of(), false, null));
        var target = new NetworkPolicyEvaluator.Target(
                labels(c.targetLabels, known),
                new Pod.Network(List.of(), List.of(), false, known.getAsBoolean() ? c.namedPorts : null),
                known.getAsBoolean() ? c.port : 0);
        return evaluator(policies).allows(source, target);
    }

    private static Labels labels(Map<String, String> all, BooleanSupplier known) {
        if (known.getAsBoolean()) {
            return new Labels(all, true);
        }
        Map<String, String> some = new TreeMap<>(all);
        some.keySet().removeIf(key -> !known.getAsBoolean());
        return new Labels(some, false);
    }

    private static boolean allowed(List<ObjectNode> policies, Connection c) {
        List<ObjectNode> isolating = policies.stream()
                .filter(spec -> !spec.has("policyTypes")
                        || spec.get("policyTypes").toString().contains("Ingress"))
                .filter(spec -> selects(spec.path("podSelector"), c.targetLabels))
                .toList();
        return isolating.isEmpty()
                || isolating.stream()
                        .flatMap(spec -> spec.path("ingress").valueStream())
                        .anyMatch(rule -> emptyOrAny(rule.path("from"), peer -> isPeer(peer, c))
                                && emptyOrAny(rule.path("ports"), port -> isPort(port, c)));
    }

    private static boolean emptyOrAny(JsonNode list, Predicate<JsonNode> test) {
        return list.isEmpty() || list.valueStream().anyMatch(test);
    }

    private static boolean isPeer(JsonNode peer, Connection c) {
        if (peer.has("ipBlock")) {
            Predicate<JsonNode> within =
                    range -> c.address.startsWith(range.asText().replaceFirst("(0\\.)*0/.*", ""));
            return within.test(peer.at("/ipBlock/cidr"))
                    && peer.at("/ipBlock/except").valueStream().noneMatch(within);
        }
        return selects(peer.path("podSelector"), c.sourceLabels)
                && (peer.has("namespaceSelector")
                        ? selects(peer.get("namespaceSelector"), c.namespaceLabels)
                        : c.namespace.equals(NAMESPACE));
    }

    private static boolean isPort(JsonNode entry, Connection c) {
        JsonNode port = entry.path("port");
        if (entry.has("protocol") && !entry.get("protocol").asText().equals("TCP")) {
            return false;
        }
        if (port.isTextual()) {
            return Objects.equals(c.namedPorts.get(port.asText()), c.port);
        }
        return port.isMissingNode()
                || port.asInt() == c.port
                || (port.asInt() < c.port && c.port <= entry.path("endPort").asInt());
    }

    private static boolean selects(JsonNode selector, Map<String, String> labels) {
        return selector.path("matchLabels")
                        .propertyStream()
                        .allMatch(label -> label.getValue().asText().equals(labels.get(label.getKey())))
                && selector.path("matchExpressions").valueStream().allMatch(expression -> {
                    String value = labels.get(expression.get("key").asText());
                    String operator = expression.get("operator").asText();
                    boolean holds = operator.endsWith("In")
                            ? expression
                                    .get("values")
                                    .valueStream()
                                    .anyMatch(each -> each.asText().equals(value))
                            : value != null;
                    return holds != operator.contains("Not");
                });
    }

    private static Connection connection(Random random) {
        return new Connection(
                pick(random, NAMESPACE, "proxy"),
                labels(random),
                labels(random),
                pick(random, "11.1.0.1", "11.2.0.1", "12.1.0.1"),
                labels(random),
                Map.of(pick(random, "http", "metrics"), 80 + random.nextInt(3)),
                80 + random.nextInt(4));
    }

    private static Map<String, String> labels(Random random) {
        return KEYS.stream()
                .filter(key -> random.nextBoolean())
                .collect(Collectors.toMap(key -> key, key -> pick(random, "u", "v")));
    }

    private static List<ObjectNode> policies(Random random) {
        return IntStream.range(0, random.nextInt(4))
                .mapToObj(i -> Yaml.object(
                        "{%s podSelector: %s, ingress: %s}",
                        pick(
                                random,
                                "",
                                "policyTypes: [Ingress],",
                                "policyTypes: [Egress],",
                                "policyTypes: [Egress, Ingress],"),
                        selector(random),
                        some(
                                random,
                                () -> "{from: %s, ports: %s}"
                                        .formatted(
                                                some(random, () -> peer(random)), some(random, () -> port(random))))))
                .toList();
    }

    private static String peer(Random random) {
        return pick(
                        random,
                        "{podSelector: %s}",
                        "{namespaceSelector: %s}",
                        "{namespaceSelector: %s, podSelector: %s}",
                        "{ipBlock: {cidr: 11.0.0.0/8}}",
                        "{ipBlock: {cidr: 0.0.0.0/0, except: [11.1.0.0/16]}}")
                .formatted(selector(random), selector(random));
    }

    private static String port(Random random) {
        return "{%s%s}"
                .formatted(
                        pick(random, "", "protocol: TCP, ", "protocol: UDP, "),
                        pick(random, "", "port: 80", "port: 81, endPort: 82", "port: http"));
    }

    private static String selector(Random random) {
        return pick(
                        random,
                        "{}",
                        "{matchLabels: {%s: u}}",
                        "{matchExpressions: [{key: %s, operator: In, values: [u, v]}]}",
                        "{matchExpressions: [{key: %s, operator: NotIn, values: [u]}]}",
                        "{matchExpressions: [{key: %s, operator: DoesNotExist}]}",
                        "{matchLabels: {a: v}, matchExpressions: [{key: %s, operator: Exists}]}")
                .formatted(pick(random, "a", "b"));
    }

    private static List<String> some(Random random, Supplier<String> element) {
        return Stream.generate(element).limit(random.nextInt(3)).toList();
    }

    private static String pick(Random random, String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
