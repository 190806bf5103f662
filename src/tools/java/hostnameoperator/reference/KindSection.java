package hostnameoperator.reference;

import static hostnameoperator.reference.Markdown.code;
import static hostnameoperator.reference.Markdown.row;
import static hostnameoperator.reference.Markdown.table;
import static java.util.stream.Collectors.joining;

import hostnameoperator.cluster.Leadership;
import hostnameoperator.cluster.Watch;
import hostnameoperator.deploy.Kinds;
import hostnameoperator.resource.Permission;
import hostnameoperator.tls.TlsKinds;
import java.util.List;
import java.util.stream.Stream;

/** The kinds that the operator watches, and every permission that it uses. */
final class KindSection {
    private KindSection() {}

    static String markdown() {
        Stream<String> kinds = Kinds.all()
                .map(kind -> row(
                        kind.toString(),
                        code(kind.apiVersion()),
                        where(kind.readPermissions().get(0)),
                        verbs(kind.readPermissions()),
                        verbs(kind.writePermissions()),
                        kind.required() ? "no" : "yes",
                        Watch.routingKinds(TlsKinds.ALL).contains(kind) ? "with `rbac.tls`" : "always"));
        Stream<String> others = Stream.of(
                other(Permission.EVENTS, "Events for staff and for tenants."),
                other(Permission.ELECTION, "Leader election, with the Lease " + code(Leadership.LEASE) + "."),
                other(Permission.SIGN_IN, "Checking a reader's token, unless `auth` is `none`."),
                other(
                        List.of(Permission.GET_CRD),
                        "Seeing that the CRD of ProviderHost or HostnamePolicy was replaced."),
                other(
                        List.of(Permission.MIRROR),
                        "`spec.mirrorStatus`. The chart grants it with `rbac.mirrorStatus`."));
        return """
                ## Watched kinds

                The operator waits for a kind that it cannot run without. If the CRD or the permission of any other kind
                is missing, it runs without what that kind is for. Of the pods, it watches only those of the proxies.

                %s
                It also uses these permissions.

                %s""".formatted(
                table("Kind | API version | Where | Reads | Writes | Runs without it | The chart grants it", kinds),
                table("Permissions | Where | For", others));
    }

    private static String other(List<Permission> permissions, String purpose) {
        return row(Markdown.codes(permissions), where(permissions.get(0)), purpose);
    }

    private static String verbs(List<Permission> permissions) {
        return permissions.stream()
                .map(each -> (each.verb() + " " + each.subresource()).strip())
                .collect(joining(", "));
    }

    private static String where(Permission permission) {
        return switch (permission.scope()) {
            case MANIFEST_NAMESPACE -> "manifest namespace";
            case POD_NAMESPACE -> "operator's namespace";
            case ALL_NAMESPACES -> "all namespaces";
            case CLUSTER -> "cluster";
        };
    }
}
