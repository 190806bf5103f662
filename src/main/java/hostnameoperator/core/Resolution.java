package hostnameoperator.core;

import static hostnameoperator.text.Text.quote;

import hostnameoperator.akash.HttpOptions;
import hostnameoperator.akash.Manifest;
import hostnameoperator.akash.ProviderHost;
import hostnameoperator.api.ConditionResult;
import hostnameoperator.api.Reason;
import hostnameoperator.api.ResolutionReason;
import hostnameoperator.resource.Meta;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Whether a ProviderHost is valid, and matches a service in its lease's Manifest.
 *
 * @param expose the port that the ProviderHost names, or null if it is not resolved
 */
public record Resolution(ConditionResult result, Manifest.@Nullable Expose expose) {

    public @Nullable HttpOptions options() {
        return expose == null ? null : expose.options();
    }

    public static Resolution of(ProviderHost host, Snapshot snapshot) {
        ProviderHost.Declaration declared = host.declaration();
        if (host.hasOnlyABadHostname()) {
            return no(
                    ResolutionReason.INVALID_SPEC,
                    host.problems().get(0)
                            + ". The tenant must replace it in the deployment's accept list with a domain name.");
        }
        if (declared == null) {
            return no(
                    ResolutionReason.INVALID_SPEC,
                    String.join("; ", host.problems()) + ". Correct the ProviderHost, or delete it.");
        }
        Meta winner = snapshot.claims().get(0).meta();
        if (!winner.equals(host.meta())) {
            return no(
                    ResolutionReason.HOSTNAME_CONFLICT,
                    "ProviderHost %s also asks for %s, and wins. Delete one of the two."
                            .formatted(winner.name(), declared.hostname()));
        }
        String namespace = declared.lease().namespace();
        Manifest manifest = snapshot.manifest(namespace).orElse(null);
        if (manifest == null) {
            return no(
                    ResolutionReason.MANIFEST_NOT_FOUND,
                    ("The lease has no Manifest. Wait for the tenant to send it or, if the lease is closed, delete the "
                                    + "ProviderHost. Manifest %s/%s does not exist.")
                            .formatted(snapshot.flags().manifestNamespace(), namespace));
        }
        if (manifest.excess() != null) {
            return no(
                    ResolutionReason.MANIFEST_TOO_LARGE,
                    "The lease's Manifest has " + manifest.excess() + ". Existing routes stay as they are. "
                            + "The tenant must make the deployment smaller.");
        }
        if (snapshot.unread().isPresent()) {
            return no(ResolutionReason.OBJECT_NOT_READ, snapshot.unread().get() + " Existing routes stay as they are.");
        }
        return manifest.services().stream()
                .filter(service -> service.name().equals(declared.serviceName()) && service.running())
                .findFirst()
                .map(service -> expose(service, declared))
                .orElseGet(() -> no(
                        ResolutionReason.SERVICE_NOT_FOUND,
                        ("The lease's Manifest has no service %s with a count above 0. The tenant must update "
                                        + "the deployment.")
                                .formatted(quote(declared.serviceName()))));
    }

    private static Resolution expose(Manifest.Service service, ProviderHost.Declaration declared) {
        List<Manifest.Expose> onPort = service.globalExposes().stream()
                .filter(expose -> expose.port() == declared.externalPort())
                .toList();
        String subject = "Service " + quote(service.name());
        String port = " port " + declared.externalPort() + " globally.";
        return onPort.stream()
                .filter(expose -> expose.hosts().contains(declared.hostname()))
                .findFirst()
                .or(() -> onPort.stream().findFirst())
                .map(expose -> new Resolution(
                        ConditionResult.ofTrue(ResolutionReason.RESOLVED, subject + " exposes" + port), expose))
                .orElseGet(() -> no(
                        ResolutionReason.PORT_NOT_EXPOSED,
                        subject + " does not expose" + port + " The tenant must expose it with global: true."));
    }

    private static Resolution no(Reason reason, String message) {
        return new Resolution(ConditionResult.ofFalse(reason, message), null);
    }
}
