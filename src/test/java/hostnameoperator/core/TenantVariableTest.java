package hostnameoperator.core;

import static hostnameoperator.sandbox.Lease.aLease;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.akash.Manifest;
import hostnameoperator.akash.TenantSettings;
import hostnameoperator.api.HostnamePolicy;
import hostnameoperator.cluster.Json;
import hostnameoperator.plan.FakeCluster;
import hostnameoperator.policy.PolicyDecoder;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Meta;
import hostnameoperator.resource.Ref;
import hostnameoperator.sandbox.Lease;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class TenantVariableTest {
    private static final Meta META = new FakeCluster().newMeta(new Ref(Kind.MANIFEST, "lease", "any"));

    private static TenantSettings read(String... variables) {
        return TenantVariable.readAll(Stream.of(variables).map(variable -> TenantVariable.PREFIX + variable));
    }

    private static String describe(TenantSettings settings) {
        return Stream.of(PolicyField.values())
                .flatMap(field -> field.in(settings.spec()).map(field::describe).stream())
                .collect(joining())
                .replaceFirst(" \\(methods.*", "");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
    ALLOW_FROM=203.0.113.7                         | 203.0.113.7/32                   |
    ALLOW_FROM = "203.0.113.7/24, 2001:DB8::1"     | 203.0.113.0/24, 2001:db8::1/128  |
    ALLOW_FROM=['10.0.0.1', '10.0.0.1/32',]        | 10.0.0.1/32                      |
    ALLOW_FROM=10.0.0.1 office.example.com         | nobody                           | number 2, that is not an address
    ALLOW_FROM=10.0.0.1;allow all                  | nobody                           | number 1
    ALLOW_FROM=010.0.0.1                           | nobody                           | number 1
    ALLOW_FROM=                                    | nobody                           | has no value
    ALLOW_FROM: 10.0.0.1                           | nobody                           | has no value
    DENY_FROM=10.0.0.1 10.0.0.300                  | 10.0.0.1/32                      | number 2
    DENY_FROM=255.255.255.255                      | ``                               | number 1
            DENY_FROM=nobody                               | ``                               | number 1
    HTTPS_REDIRECT='True'                          | true                             |
    HTTPS_REDIRECT=false                           | false                            |
    HTTPS_REDIRECT=yes                             | ``                               | must be true or false
    RATE_LIMIT=1000000                             | 1000000 a second                 |
    RATE_LIMIT=1000001                             | ``                               | from 1 to 1000000
    RATE_LIMIT=0                                   | ``                               | from 1 to 1000000
    RATE_LIMIT=1,000                               | ``                               | a whole number
    RATE_LIMIT=50r/s                               | ``                               | a whole number
    CORS_ORIGINS=HTTPS://App.Example.com:443/ *    | https://app.example.com, *       |
    CORS_ORIGINS=http://localhost:3000 example.com | http://localhost:3000            | number 2
    CORS_ORIGINS=https://a.org/path                | ``                               | an origin such as
    BACKEND_PROTOCOL=H2C                           | h2c                              |
    BACKEND_PROTOCOL=grpc                          | ``                               | must be http or h2c
    ALLOWFROM=10.0.0.1                             | ``                               | no setting named "HOSTNAME_OPERATOR_ALLOWFROM"
    rate_limit=5                                   | ``                               | no setting named "HOSTNAME_OPERATOR_rate_limit"
    """)
    void aVariableGivesItsValueOrSaysWhatIsWrong(String variable, String value, String problem) {
        TenantSettings settings = read(variable);

        assertThat(describe(settings)).isEqualTo(value);
        assertThat(settings.problems()).hasSize(problem == null ? 0 : 1).allMatch(text -> text.contains(problem));
    }

    @Test
    void theLastOfTwoCountsAsItDoesInTheContainer() {
        assertThat(describe(read("RATE_LIMIT=5", "RATE_LIMIT=7"))).isEqualTo("7 a second");
    }

    @ParameterizedTest
    @ValueSource(strings = {"DENY_FROM2=10.0.0.2", "DENY_FROM-OLD=10.0.0.2", "DENY_FROM_2=10.0.0.2", "DENY_FROM"})
    void anEntryWithASimilarNameLeavesAListAlone(String other) {
        assertThat(describe(read("DENY_FROM=10.0.0.1", other))).isEqualTo("10.0.0.1/32");
    }

    @Test
    void anAllowListAboveALimitHasNobody() {
        String most = IntStream.range(0, TenantVariable.MAX_RANGES)
                .mapToObj(i -> "10.0.0." + i)
                .collect(joining(","));

        assertThat(read("ALLOW_FROM=" + most).spec().allowFrom()).hasSize(TenantVariable.MAX_RANGES);
        assertThat(List.of(read("ALLOW_FROM=" + most + ",10.0.1.0"), read("ALLOW_FROM=10.0.0.1" + " ".repeat(1 << 20))))
                .allMatch(settings -> settings.clients().allowsNobody()
                        && settings.problems().get(0).contains("more than"));
    }

    @ParameterizedTest
    @EnumSource
    void aSecretInAnyVariableIsNotKept(TenantVariable variable) {
        Lease lease = aLease().withSettings(
                        variable.name() + "=" + Lease.SECRET,
                        variable.name() + "_ " + Lease.SECRET,
                        "KEY=" + Lease.SECRET);

        Manifest manifest = ManifestDecoder.decode(META, lease.manifest("lease"));

        assertThat(manifest.settingsOf("web").problems()).hasSize(2);
        assertThat(manifest.toString()).doesNotContain("hunter2", "PASSWORD");
    }

    @Test
    void aLeaseWithTooManyDifferentSettingsIsRefused() {
        ObjectNode manifest = aLease().manifest("lease");
        IntStream.rangeClosed(1, ManifestDecoder.MAX_SETTING_SETS + 1)
                .forEach(rate -> manifest.withArray("/spec/group/services")
                        .add(aLease().withSettings("RATE_LIMIT=" + rate)
                                .manifest("lease")
                                .at("/spec/group/services/0")));

        assertThat(ManifestDecoder.decode(META, manifest).excess()).contains("sets of HOSTNAME_OPERATOR_ variables");
    }

    /** The policy's decoder is the reference for what is safe in a proxy's configuration. */
    @Test
    void whateverIsReadIsAValidPolicyAndWhateverIsDroppedIsReported() {
        var random = new RandomSettings(new Random(Long.getLong("seed", 1)));
        for (int i = 0; i < Integer.getInteger("cases", 3000); i++) {
            String[] variables = random.next();
            TenantSettings settings = read(variables);
            ObjectNode policy = Json.object().set("spec", Json.MAPPER.valueToTree(settings.spec()));

            HostnamePolicy decoded = PolicyDecoder.decode(META, policy);

            assertThat(decoded.spec()).as("%s", List.of(variables)).isEqualTo(settings.spec());
            long read = Stream.of(PolicyField.values())
                    .flatMap(field -> field.in(settings.spec()).stream())
                    .filter(value -> !value.equals(List.of()))
                    .count();
            assertThat(read + settings.problems().size())
                    .as("%s", List.of(variables))
                    .isGreaterThanOrEqualTo(variables.length);
        }
    }

    @ParameterizedTest
    @EnumSource
    void aValidValueHasNoProblem(TenantVariable variable) {
        var random = new RandomSettings(new Random(1));

        assertThat(Stream.generate(() -> variable.name() + "=" + random.valid(variable))
                        .limit(200)
                        .filter(text -> !text.contains("255.255.255.255")))
                .allMatch(text -> read(text).problems().isEmpty());
    }
}
