package hostnameoperator.tls;

import static java.util.Comparator.comparing;

import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.akash.LeaseId;
import hostnameoperator.cluster.Decoders;
import hostnameoperator.cluster.Store;
import hostnameoperator.cluster.Watch;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Meta;
import hostnameoperator.resource.Resource;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * A pod of cert-manager's controller. An upgrade of its chart can turn the solver for Gateways off, and without this
 * nothing would show that until a renewal fails.
 *
 * @param gatewaySolverOff false if it is on, or if a configuration file may turn it on
 */
public record CertManagerPod(Meta meta, String version, boolean gatewaySolverOff) implements Resource {
    public static final Kind KIND =
            Kind.pods("app.kubernetes.io/name=cert-manager,app.kubernetes.io/component=controller", Kind.Role.ISSUANCE);

    static final Watch<CertManagerPod> WATCH = Watch.of(KIND, CertManagerPod::decode, change -> Set.of());

    private static final Pattern MAY_TURN_ON = Pattern.compile("--config(=.*)?|--enable-gateway-api(=true)?");

    public static CertManagerPod decode(Meta meta, ObjectNode pod) {
        return new CertManagerPod(
                meta,
                Decoders.name(pod.at("/metadata/labels/app.kubernetes.io~1version")),
                pod.at("/spec/containers")
                        .valueStream()
                        .flatMap(container -> Decoders.strings(container.path("args")).stream())
                        .noneMatch(MAY_TURN_ON.asMatchPredicate()));
    }

    /** The newest pod has the settings that will last. */
    static Optional<CertManagerPod> in(Store store) {
        return store.all(WATCH).stream()
                .filter(pod -> !pod.meta.deleting() && !LeaseId.isNamespace(pod.meta.namespace()))
                .max(comparing(CertManagerPod::meta, Meta.OLDEST_FIRST));
    }
}
