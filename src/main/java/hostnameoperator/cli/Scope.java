package hostnameoperator.cli;

import hostnameoperator.akash.LeaseId;
import hostnameoperator.akash.ProviderHost;
import hostnameoperator.cluster.Store;
import hostnameoperator.kube.auth.ClusterAccessException;
import hostnameoperator.kube.client.ListOptions;
import hostnameoperator.kube.store.ClusterStore;
import hostnameoperator.net.Hostnames;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Which objects a command lists. */
interface Scope {
    Scope CLUSTER = ClusterStore::load;

    void load(ClusterStore store) throws ClusterAccessException;

    /**
     * What the plan for a hostname reads while no other lease has a part in it. It takes as long in any fleet, but the
     * result needs the operator's agreement, because no selector finds every rival or every order.
     */
    record OneHostname(String hostname) implements Scope {
        private static final ListOptions OF_NO_LEASE = ListOptions.labelled("!" + LeaseId.DSEQ_LABEL);

        @Override
        public void load(ClusterStore store) throws ClusterAccessException {
            store.load(kind -> partsOf(kind, store, store.namespaceOf(Kind.Scope.MANIFEST_NAMESPACE)));
        }

        private List<ListOptions> partsOf(Kind kind, Store loaded, String manifestNamespace) {
            ListOptions named = ListOptions.named(hostname);
            if (kind == Kind.PROVIDER_HOST) {
                return List.of(named);
            }
            Optional<LeaseId> lease = loaded.get(new Ref(Kind.PROVIDER_HOST, manifestNamespace, hostname))
                    .map(host -> ((ProviderHost) host).lease());
            Stream<String> namespace = lease.map(LeaseId::namespace).stream();
            return (switch (kind.role()) {
                        case BINDING, RECORD -> Stream.of(named);
                        case MANIFEST -> namespace.map(ListOptions::named);
                        case NAMESPACE -> Stream.concat(namespace.map(ListOptions::named), Stream.of(OF_NO_LEASE));
                        case WORKLOAD -> namespace.map(ListOptions::in);
                        case ROUTE -> Stream.of(named, OF_NO_LEASE);
                        case EXTENSION -> Stream.concat(namespace.map(ListOptions::in), Stream.of(OF_NO_LEASE));
                        case TLS -> Stream.of(ListOptions.named(Hostnames.childName(hostname)), OF_NO_LEASE);
                        default -> Stream.of(ListOptions.ALL);
                    })
                    .toList();
        }
    }
}
