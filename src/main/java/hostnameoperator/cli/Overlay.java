package hostnameoperator.cli;

import static hostnameoperator.text.Text.quote;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.api.HostnameOperator;
import hostnameoperator.api.Mode;
import hostnameoperator.check.ChartObjects;
import hostnameoperator.cluster.JsonTrees;
import hostnameoperator.install.BundledCrd;
import hostnameoperator.kube.DryRunApply;
import hostnameoperator.kube.auth.ClusterAccessException;
import hostnameoperator.kube.client.RequestFailedException;
import hostnameoperator.kube.client.YamlFiles;
import hostnameoperator.kube.store.LiveCluster;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import hostnameoperator.resource.Resource;
import hostnameoperator.text.Text;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Puts objects into a command's cache as if staff had applied them, so that {@code plan} shows what they would do. */
final class Overlay {
    /** Our own kinds that staff write. */
    private static final List<Kind> KINDS = List.of(Kind.OPERATOR, Kind.POLICY);

    private final CliContext cli;
    private final DryRunApply dryRun;
    private final String namespace;
    private final Map<Kind, Map<String, ObjectNode>> objects = new HashMap<>();
    private final Set<Ref> applied = new LinkedHashSet<>();
    private final List<String> notices = new ArrayList<>();
    private final List<String> misplaced = new ArrayList<>();

    Overlay(CliContext cli) {
        this.cli = cli;
        this.dryRun = new DryRunApply(cli.client(), Clock.systemUTC());
        this.namespace = cli.flags().manifestNamespace();
    }

    /** The objects that came from files. */
    Set<Ref> applied() {
        return applied;
    }

    List<String> notices() {
        return notices;
    }

    /** One sentence for each object that the operator would never see. */
    List<String> misplaced() {
        return misplaced;
    }

    /** {@code fallback} is the namespace of an object that names none. */
    void apply(Path path, String fallback, boolean mayBeEmpty) throws ClusterAccessException {
        Map<String, List<JsonNode>> files = read(path);
        if (!mayBeEmpty && files.values().stream().allMatch(List::isEmpty)) {
            throw new UsageException(nameOf(path) + " contains no object.");
        }
        boolean hasOurs = !files.values().stream().flatMap(List::stream).allMatch(Overlay::isForeign);
        for (Map.Entry<String, List<JsonNode>> file : files.entrySet()) {
            for (JsonNode document : file.getValue()) {
                if (hasOurs && isForeign(document)) {
                    notices.add("The plan leaves out the %s %s in %s."
                            .formatted(
                                    Text.line(document.path("kind").asText(), 63),
                                    quote(document.at("/metadata/name").asText()),
                                    file.getKey()));
                } else {
                    place(file.getKey(), refOf(document, file.getKey()), (ObjectNode) document, fallback);
                }
            }
        }
    }

    private static Map<String, List<JsonNode>> read(Path path) {
        Map<String, List<JsonNode>> files = new LinkedHashMap<>();
        Path current = path;
        try {
            if (path.toString().equals("-")) {
                return Map.of(nameOf(path), YamlFiles.parse(new String(System.in.readAllBytes(), UTF_8)));
            }
            for (Path file : YamlFiles.in(path)) {
                current = file;
                files.put(nameOf(file), YamlFiles.read(file));
            }
            return files;
        } catch (IOException e) {
            throw new UsageException("Cannot read " + nameOf(current) + ": " + e.getMessage() + ".");
        }
    }

    private static String nameOf(Path path) {
        return path.toString().equals("-") ? "standard input" : path.toString();
    }

    private void place(String file, Ref ref, ObjectNode document, String fallback) throws ClusterAccessException {
        String given = document.at("/metadata/namespace").asText("");
        if (!given.isEmpty() && !given.equals(namespace)) {
            throw new UsageException("%s %s in %s has the namespace %s, but the operator reads only those in %s."
                    .formatted(ref.kind(), quote(ref.name()), file, quote(given), namespace));
        }
        if (given.isEmpty() && !fallback.equals(namespace)) {
            misplaced.add(("%s %s in %s would have no effect. It names no namespace, so kubectl would put it in %s, "
                            + "and the operator reads only those in %s.")
                    .formatted(ref.kind(), quote(ref.name()), file, quote(fallback), namespace));
        } else {
            apply(file, ref, document);
        }
    }

    /** Removes each of our objects that did not come from a file. */
    void prune() throws ClusterAccessException {
        LiveCluster cache = cli.cluster().cache();
        for (Kind kind : KINDS) {
            cli.requireListable(List.of(kind));
            for (Resource object : List.copyOf(cache.all(kind))) {
                Ref ref = object.meta().ref();
                if (!applied.contains(ref) && !isCreatedByTheOperator(object)) {
                    objectsOf(kind).remove(ref.name());
                    cache.store().recordDelete(object.meta());
                    if (kind == Kind.POLICY) {
                        cli.cluster().pruned().add(ref.name());
                    }
                    notices.add("The plan assumes that " + ref + " is deleted, because no file has it.");
                }
            }
        }
    }

    private boolean isCreatedByTheOperator(Resource object) throws ClusterAccessException {
        JsonNode stored = objectsOf(object.meta().kind()).get(object.meta().name());
        return object.meta().kind() == Kind.OPERATOR
                && object.meta().name().equals(HostnameOperator.DEFAULT)
                && (stored == null || stored.path("spec").isEmpty());
    }

    /** Adds the objects that the chart would make of these values. */
    void applyValues(JsonNode values) throws ClusterAccessException {
        for (Kind kind : KINDS) {
            for (Map.Entry<String, JsonNode> each :
                    ChartObjects.specsOf(kind, values).properties()) {
                Ref ref = new Ref(kind, namespace, each.getKey());
                ObjectNode object = objectsOf(kind).getOrDefault(ref.name(), JsonTrees.blank(ref));
                assume(ref, dryRun.asStored(object.set("spec", each.getValue())));
            }
        }
    }

    /** Whether it is an object of another project. One of ours with a mistyped kind or apiVersion is not. */
    private static boolean isForeign(JsonNode document) {
        String apiVersion = document.path("apiVersion").asText();
        String kind = document.path("kind").asText();
        return !apiVersion.isEmpty()
                && !kind.isEmpty()
                && !apiVersion.startsWith(Kind.OPERATOR.group())
                && KINDS.stream().map(Kind::toString).noneMatch(kind::equalsIgnoreCase);
    }

    private void apply(String file, Ref ref, ObjectNode document) throws ClusterAccessException {
        if (!applied.add(ref)) {
            throw new UsageException(ref + " is given twice.");
        }
        if (cli.cluster().cache().capabilities().notInstalled(ref.kind())) {
            throw new ClusterAccessException("%s contains a %s, but the CRD %s is not installed."
                    .formatted(file, ref.kind(), ref.kind().resource()));
        }
        document.withObject("/metadata")
                .put("namespace", namespace)
                .put("name", ref.name())
                .remove(List.of("resourceVersion", "uid"));
        Optional<ObjectNode> live = Optional.ofNullable(objectsOf(ref.kind()).get(ref.name()));
        try {
            DryRunApply.Result result = dryRun.apply(ref, live, document);
            if (result.refusal().isPresent()) {
                refuseUnknownField(file, ref, document);
            }
            assume(ref, result.object());
            notices.add("The plan assumes that " + ref + " is applied from " + file + "."
                    + result.refusal()
                            .map(why -> " It was not validated, because the dry run was refused: " + why)
                            .orElse(""));
        } catch (RequestFailedException e) {
            if (e.code() == 400 || e.code() == 422) {
                refuseUnknownField(file, ref, document);
                throw new UsageException(ref + " in " + file + " is invalid: " + e.getMessage());
            }
            throw new ClusterAccessException("Cannot check " + ref + " from " + file + ": " + e.getMessage());
        }
    }

    /** A reader may not ask the API server, and its answer to a patch buries the name. */
    private static void refuseUnknownField(String file, Ref ref, JsonNode document) {
        BundledCrd.of(ref.kind()).unknownField(document).ifPresent(path -> {
            throw new UsageException("%s in %s is invalid: unknown field %s.".formatted(ref, file, quote(path)));
        });
    }

    /** Sets the mode in every HostnameOperator, and in {@code default} even if that does not exist yet. */
    void setMode(Mode mode) throws ClusterAccessException {
        Map<String, ObjectNode> operators = new HashMap<>(objectsOf(Kind.OPERATOR));
        operators.computeIfAbsent(
                HostnameOperator.DEFAULT, name -> JsonTrees.blank(new Ref(Kind.OPERATOR, namespace, name)));
        operators.forEach((name, operator) -> {
            operator.withObject("/spec").put("mode", mode.toString());
            cli.cluster().cache().store().assume(Kind.OPERATOR, dryRun.asStored(operator));
        });
    }

    private void assume(Ref ref, ObjectNode object) throws ClusterAccessException {
        objectsOf(ref.kind()).put(ref.name(), object);
        cli.cluster().cache().store().assume(ref.kind(), object);
    }

    private Ref refOf(JsonNode document, String file) {
        String apiVersion = document.path("apiVersion").asText();
        String kindName = document.path("kind").asText();
        Kind kind = KINDS.stream()
                .filter(each ->
                        each.apiVersion().equals(apiVersion) && each.toString().equals(kindName))
                .findFirst()
                .orElseThrow(() -> new UsageException("%s contains the kind %s of %s, but plan takes only %s of %s."
                        .formatted(
                                file,
                                quote(kindName),
                                quote(apiVersion),
                                KINDS.stream().map(Kind::toString).collect(joining(" and ")),
                                Kind.OPERATOR.apiVersion())));
        String prefix = document.at("/metadata/generateName").asText("");
        String name = document.at("/metadata/name").asText(prefix.isEmpty() ? "" : prefix + "new" + applied.size());
        if (name.isEmpty() || !(document.path("spec").isObject() || !document.has("spec"))) {
            throw new UsageException("A %s in %s needs metadata.name, and a map as its spec.".formatted(kind, file));
        }
        if (!name.matches("[a-z0-9]([-.a-z0-9]*[a-z0-9])?")) {
            throw new UsageException("The name %s in %s may have only lower-case letters, digits, '-' and '.'."
                    .formatted(quote(name), file));
        }
        return new Ref(kind, namespace, name);
    }

    /** The cache holds decoded records, and an edit needs the JSON. */
    private Map<String, ObjectNode> objectsOf(Kind kind) throws ClusterAccessException {
        Map<String, ObjectNode> known = objects.get(kind);
        if (known != null) {
            return known;
        }
        cli.requireListable(List.of(kind));
        Map<String, ObjectNode> listed = new HashMap<>();
        try {
            if (!cli.cluster().cache().capabilities().notInstalled(kind)) {
                cli.client()
                        .list(
                                kind,
                                namespace,
                                each -> listed.put(each.at("/metadata/name").asText(), each));
            }
        } catch (RequestFailedException e) {
            throw new ClusterAccessException("Cannot read " + kind.resource() + ": " + e.getMessage());
        }
        objects.put(kind, listed);
        return listed;
    }
}
