package hostnameoperator.e2e;

import static hostnameoperator.e2e.Node.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import hostnameoperator.cli.InProcessCommand;
import hostnameoperator.sandbox.Conditions;
import hostnameoperator.sandbox.Web;
import hostnameoperator.sandbox.Yaml;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Compares a real request with the binding, with the API and the page of each replica, and with {@code list}. */
record Views(Node node, Installation operator) {

    void expectWorking(Tenant tenant) {
        eventually(() -> compare(tenant, Verdict.WORKS, ""));
    }

    /** The actor is "tenant" or "provider". The binding's message must contain each of the words. */
    void expectDown(Tenant tenant, String reason, String actor, String... words) {
        eventually(() -> {
            assertThat(words)
                    .allSatisfy(word -> assertThat(Conditions.of(tenant.binding(), "Serving"))
                            .contains(word));
            compare(tenant, Verdict.down(reason), actor);
        });
    }

    void expectGone(Tenant tenant) {
        eventually(() -> compare(tenant, Verdict.NONE, ""));
    }

    /** The cheapest views come first, because this runs each second until it passes. */
    private void compare(Tenant tenant, Verdict expected, String actor) {
        String host = tenant.host();
        JsonNode binding = tenant.binding();
        assertThat(Verdict.of(binding))
                .as("the binding of %s, which says \"%s\"", host, Conditions.of(binding, "Serving"))
                .isEqualTo(expected);
        assertThat(tenant.answers()).as("whether %s answers", host).isEqualTo(expected.isUp());
        assertThat(operator.pods()).as("the operator's ready pods").isNotEmpty().allSatisfy(pod -> {
            Web web = operator.portForward(pod);
            String where = host + " on " + Node.nameOf(pod);
            compareItem(
                    "the API for " + where, web.get("/api/v1/hostnames/" + host).json(), expected, actor);
            assertThat(siteOnPage(web, host))
                    .as("the page for " + where)
                    .isEqualTo(expected.isUp() ? "good" : expected.isDown() ? "bad" : "no row");
        });
        compareItem("list for " + host, itemOf(list(), host), expected, actor);
    }

    private static void compareItem(String view, JsonNode item, Verdict expected, String actor) {
        assertThat(Verdict.of(item)).as("%s: %s", view, item).isEqualTo(expected);
        if (expected.isDown()) {
            assertThat(item.path("actor").asText()).as("%s: %s", view, item).isEqualTo(actor);
        }
    }

    /** The class that gives the site's cell its colour and its mark. */
    private static String siteOnPage(Web web, String host) {
        Web.Answer page = web.get("/?query=" + host);
        assertThat(page.status()).isEqualTo(200);
        Matcher row = Pattern.compile("(?s)id=\"host-" + Pattern.quote(host) + "\".*?class=\"site (\\w+)")
                .matcher(page.body());
        return row.find() ? row.group(1) : "no row";
    }

    private String list() {
        return InProcessCommand.run(
                        "list",
                        "--all",
                        "--output=json",
                        "--kubeconfig=" + node.sandbox().adminConfig())
                .out();
    }

    static JsonNode itemOf(String json, String host) {
        JsonNode items = Yaml.json(json).path("items");
        assertThat(items.isArray()).as("a list in: %s", json).isTrue();
        return items.valueStream()
                .filter(item -> item.path("hostname").asText().equals(host))
                .findFirst()
                .orElse(MissingNode.getInstance());
    }
}
