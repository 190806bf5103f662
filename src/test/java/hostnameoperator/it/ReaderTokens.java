package hostnameoperator.it;

import java.util.stream.Stream;

/** Service account tokens for users who read the page. */
final class ReaderTokens {
    private ReaderTokens() {}

    static String withoutPermission(OperatorExtension operator, String name) {
        operator.kube.put(
                "{apiVersion: v1, kind: ServiceAccount, metadata: {name: %s, namespace: %s}}",
                name, operator.provider.namespace());
        return operator.sandbox.token(operator.provider.namespace(), name);
    }

    /** Returns a token that may list HostnameBindings and do nothing else. */
    static String staff(OperatorExtension operator, String name) {
        String token = withoutPermission(operator, name);
        Stream.of(
                        new String[] {"role", name, "--verb=list", "--resource=hostnamebindings.hostname.akash.network"
                        },
                        new String[] {
                            "rolebinding",
                            name,
                            "--role=" + name,
                            "--serviceaccount=" + operator.provider.namespace() + ":" + name
                        })
                .forEach(words -> operator.sandbox
                        .kubectl("-n", operator.provider.namespace(), "create")
                        .plus(words)
                        .run()
                        .checked());
        return token;
    }
}
