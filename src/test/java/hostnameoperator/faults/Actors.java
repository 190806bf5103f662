package hostnameoperator.faults;

import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.faults.StandInResolver.Behaviour;
import hostnameoperator.faults.World.Config;
import hostnameoperator.faults.World.Policy;
import hostnameoperator.faults.World.Site;
import hostnameoperator.sandbox.Await;
import hostnameoperator.sandbox.Definitions;
import hostnameoperator.sandbox.Kube;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.sandbox.Provider;
import hostnameoperator.sandbox.Sandbox;
import hostnameoperator.sandbox.StrippingWebhook;
import hostnameoperator.sandbox.Yaml;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Does what tenants, staff and their tools do, tells the model, and keeps a journal for when a run fails. */
final class Actors {
    private final Sandbox sandbox;
    private final Kube kube;
    private final Provider provider;
    private final RestrictionModel model;
    private final StandInResolver resolver;
    private final StrippingWebhook webhook;
    private final RestrictionCheck check;
    private final List<String> journal = new ArrayList<>();

    Actors(
            Sandbox sandbox,
            Provider provider,
            RestrictionModel model,
            StandInResolver resolver,
            StrippingWebhook webhook,
            RestrictionCheck check) {
        this.sandbox = sandbox;
        this.kube = sandbox.kube();
        this.provider = provider;
        this.model = model;
        this.resolver = resolver;
        this.webhook = webhook;
        this.check = check;
        // Generated hostnames have no owner record, so they are routed only because they are exempt.
        put(
                "HostnameOperator",
                "generated",
                Yaml.object("{domains: [%s], dns: {check: false, ownership: required}}", World.INGRESS_DOMAIN));
    }

    World now() {
        return model.now();
    }

    void note(String format, Object... values) {
        journal.add(Instant.now() + " " + format.formatted(values));
    }

    String journal() {
        return String.join("\n", journal) + "\n";
    }

    private void put(String kind, String name, ObjectNode spec) {
        kube.put(
                "{apiVersion: hostname.akash.network/v1alpha1, kind: %s, metadata: {name: %s, namespace: %s}, spec: %s}",
                kind, name, provider.namespace(), spec);
    }

    /** Writes the Manifest and the ProviderHosts. The site's former lease loses its generated hostname first. */
    void deploy(Site site) {
        note("%s", site);
        Site former = model.next().sites.put(site.domain(), site);
        if (former != null && (former.dseq() != site.dseq() || !site.declared())) {
            kube.delete(provider.path("ProviderHost", former.generated()));
        }
        if (!site.declared()) {
            kube.delete(provider.path("ProviderHost", site.domain()));
            return;
        }
        sandbox.createNamespace(site.namespace());
        Lease lease = site.lease().exposing(site.renamed() ? "renamed" : "web", 80);
        provider.sendManifest(site.listed() ? lease.withHost(site.domain()) : lease);
        site.hostnames().forEach(hostname -> kube.put(site.lease().providerHost(provider.namespace(), hostname)));
    }

    void publish(String domain, String text) {
        note("The owner record of %s is \"%s\"", domain, text);
        model.next().records.put(domain, text);
        resolver.publish(domain, text);
    }

    void setResolver(Behaviour behaviour) {
        note("The resolver is %s", behaviour);
        model.next().resolver = behaviour;
        resolver.behave(behaviour);
    }

    void apply(Policy policy) {
        note("%s", policy);
        model.next().policies.put(policy.name(), policy);
        put(
                "HostnamePolicy",
                policy.name(),
                Yaml.object(
                        "{%s: [%s], %s}",
                        policy.selector().name().toLowerCase(Locale.ROOT),
                        policy.value(),
                        policy.blocks() ? "block: {reason: abuse}" : "allowFrom: [" + policy.allowFrom() + "]"));
    }

    void delete(Policy policy) {
        note("%s is deleted", policy);
        model.next().policies.remove(policy.name());
        kube.delete(provider.path("HostnamePolicy", policy.name()));
    }

    void configure(String name, Config config) {
        note("HostnameOperator %s has %s", name, config);
        model.next().operators.put(name, config);
        ObjectNode spec = Yaml.object(
                "{annotations: {%s: %s}, dns: {expect: [%s]}}",
                StoredRoutes.MARK, config.mark(), StandInResolver.PROVIDER_ADDRESS);
        if (!name.equals("default")) {
            spec.putArray("domains").add(name);
        }
        switch (config.ownership()) {
            case OFF -> spec.withObject("/dns").put("ownership", "off");
            case IF_PRESENT -> spec.withObject("/dns").put("ownership", "ifPresent");
            case REQUIRED -> spec.withObject("/dns").put("ownership", "required");
            default -> spec.withObject("/dns").put("check", true);
        }
        switch (config.tls()) {
            case ON -> spec.set("tls", Yaml.object("{issuerRef: {name: %s}}", StandInIssuer.NAME));
            case DISABLED -> spec.set("tls", Yaml.object("{enabled: false}"));
            default -> spec.remove("tls");
        }
        put("HostnameOperator", name, spec);
    }

    void deleteOperator(String name) {
        note("HostnameOperator %s is deleted", name);
        model.next().operators.remove(name);
        kube.delete(provider.path("HostnameOperator", name));
    }

    /** Deletes the CRD of HostnameOperators, which takes them all with it, and creates it again. */
    void replaceOperatorCrd() {
        note("The HostnameOperator CRD is replaced");
        model.next().operators.clear();
        ObjectNode generated = (ObjectNode)
                kube.get(provider.path("HostnameOperator", "generated")).get("spec");
        String crd = Kube.path("CustomResourceDefinition", "", "hostnameoperators.hostname.akash.network");
        kube.delete(crd);
        Await.patiently().until(() -> !kube.exists(crd));
        Definitions.OURS.install(kube);
        put("HostnameOperator", "generated", generated);
    }

    void setWebhook(boolean strips) {
        note("The webhook %s allow-lists", strips ? "strips" : "keeps");
        model.next().webhookStrips = strips;
        webhook.setStripping(strips);
    }

    /** What another writer does that knows nothing of the allow-list. */
    void stripAllowList(RouteId ingress) {
        note("%s is stripped of its allow-list", ingress);
        model.tamperedWith(ingress);
        Kube.unlessGone(() -> check.excuse(kube.patch(
                        ingress.path() + "?fieldManager=rival",
                        "{metadata: {annotations: {%s: null}}}",
                        StrippingWebhook.ALLOW_LIST)
                .at("/metadata/resourceVersion")
                .asLong()));
    }

    void deleteRoute(RouteId route) {
        note("%s is deleted", route);
        model.tamperedWith(route);
        kube.delete(route.path());
    }

    /** Lets a mass removal go ahead, by the documented label. */
    void release(List<RouteId> held) {
        note("%d held routes are released", held.size());
        model.next().released = true;
        held.forEach(route -> Kube.unlessGone(
                () -> kube.patch(route.path(), "{metadata: {labels: {%s: released}}}", StoredRoutes.HELD)));
    }

    /** Call this once the cause of a mass removal has ended, so that the next one must be held again. */
    void forgetRelease() {
        model.next().released = false;
    }
}
